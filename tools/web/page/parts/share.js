// The open game and its position, as text, as a file and as links.

import { writeGame } from "../api.js";
import { byId, dialog, download, field } from "../dom.js";
import { withFault, withReview } from "../game/export.js";
import { reloadGame } from "../open-game.js";
import { state } from "../state.js";
import { t } from "../words/translate.js";
import { linkTo } from "./link.js";

async function showTexts() {
  // A comment that was typed a moment ago may still be on its way to the store.
  await reloadGame();
  const { game, view, language } = state;
  const pdn = await writeGame(withFault(field("with-review").checked ? withReview(game, language) : game));
  const fen = view?.fen ?? game.fen;
  const texts = { fen, "position-link": linkTo(game.variant, fen), pdn, "game-link": linkTo(game.variant, pdn) };
  for (const [id, text] of Object.entries(texts)) {
    const copy = byId(`copy-${id}`);
    byId(id).textContent = text;
    copy.textContent = t("copy");
    // A page that is neither on HTTPS nor on this machine has no clipboard.
    copy.hidden = !navigator.clipboard;
    copy.onclick = () => navigator.clipboard.writeText(text).then(() => (copy.textContent = t("copied")));
  }
  byId("with-review-row").hidden = Object.keys(game.review).length === 0;
  byId("save").onclick = () => download("game.pdn", pdn);
}

byId("with-review").onchange = showTexts;
byId("share").onclick = () => showTexts().then(() => dialog("share-dialog").showModal());

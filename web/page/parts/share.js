// The open game and its position, as text, as a file and as links.

import { describe, writeGame } from "../api.js";
import { byId, dialog, download, field } from "../dom.js";
import { withFault, withReview } from "../game/export.js";
import { reloadGame, shownPlace } from "../open-game.js";
import { state, watch } from "../state.js";
import { t } from "../words/translate.js";
import { linkTo } from "./link.js";

/** @param {AbortSignal} [signal] */
async function showTexts(signal) {
  const { game, language } = state;
  const sheet = withFault(field("with-review").checked ? withReview(game, language) : game);
  const [pdn, { fen }] = await Promise.all([writeGame(sheet), state.view ?? describe(shownPlace())]);
  if (signal?.aborted) return;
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

// Another tab or a review may change the game while the dialog is open.
watch(() => [state.game.revision, state.connected], (signal) => dialog("share-dialog").open && showTexts(signal));

byId("with-review").onchange = () => showTexts();
byId("share").onclick = async () => {
  // A comment that was typed a moment ago may still be on its way to the store.
  await reloadGame();
  await showTexts();
  dialog("share-dialog").showModal();
};

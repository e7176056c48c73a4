// The frame round the three modes: header, players and heading.

import { byId } from "../dom.js";
import { other } from "../game/game.js";
import { gameKey, state, update, watch } from "../state.js";
import { occasionOf, outcomeOf, playerName, titleOf } from "../words/heading.js";
import { LANGUAGES, t, translatePage } from "../words/translate.js";

const MODES = ["play", "analyse", "edit"];

const nextLanguage = () => LANGUAGES[(LANGUAGES.indexOf(state.language) + 1) % LANGUAGES.length];

export function showFrame() {
  translatePage(state.language);
  document.documentElement.dataset.theme = state.theme;
  const sign = nextLanguage().toUpperCase();
  const label = `${sign}: ${t("switchLanguage", {}, nextLanguage())}`;
  Object.assign(byId("language"), { textContent: sign, title: label, ariaLabel: label });
  for (const mode of MODES) byId(`mode-${mode}`).ariaPressed = String(mode === state.mode);
  document.body.dataset.shows = state.mode;
}

function showPlayers() {
  const { game } = state;
  const near = state.flipped ? "black" : "white";
  for (const [id, colour] of /** @type {const} */ ([["near-player", near], ["far-player", other(near)]])) {
    byId(id).dataset.colour = colour;
    byId(id).firstElementChild?.replaceChildren(playerName(game, colour) || t(colour));
  }
  // In Play the status line has the result, so that no button moves when the game ends.
  const outcome = game.contest && state.mode === "play" ? "" : outcomeOf(game);
  const parts = [titleOf(game), ...(game.contest ? [] : occasionOf(game)), outcome];
  byId("heading").textContent = parts.filter(Boolean).join(" · ");
}

watch(() => [state.language, state.theme, state.mode], showFrame);
watch(() => [state.language, state.flipped, state.mode, gameKey()], showPlayers);

for (const mode of MODES) {
  byId(`mode-${mode}`).onclick = () => {
    const nodeId = mode === "play" && state.game.contest ? state.tree.tip.id : state.nodeId;
    update({ mode, nodeId, trial: null });
  };
}
byId("language").onclick = () => update({ language: nextLanguage() });
byId("theme").onclick = () => update({ theme: state.theme === "dark" ? "light" : "dark" });
byId("flip").onclick = () => update({ flipped: !state.flipped });

const noteDialogs = () => update({ hasDialog: document.querySelector("dialog[open]") !== null });
new MutationObserver(noteDialogs).observe(document.body, { subtree: true, attributeFilter: ["open"] });

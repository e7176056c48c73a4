// The frame round the three modes: header, players and status line.

import { byId } from "../dom.js";
import { other } from "../game/game.js";
import { state, update, watch } from "../state.js";
import { occasionOf, playerName, resultOf } from "../words/heading.js";
import { t, translatePage } from "../words/translate.js";
import { trialText } from "./trial.js";
import { isAtPlay } from "./turn.js";

/**
 * @import {View} from "../api.js"
 * @import {Ending} from "../game/game.js"
 */

const MODES = ["play", "analyse", "edit"];

export function showFrame() {
  translatePage(state.language);
  document.documentElement.dataset.theme = state.theme;
  byId("language").textContent = state.language === "ru" ? "EN" : "RU";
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
  byId("heading").textContent = game.contest ? "" : [...occasionOf(game), outcomeText()].filter(Boolean).join(" · ");
}

/** A bare score would not say whose number comes first. */
function outcomeText() {
  const { game } = state;
  const [first, second] = game.result.split("-").map(Number);
  const winner = first > second ? game.firstMover : first < second ? other(game.firstMover) : null;
  return winner ? `${t(`${winner}-wins`)}, ${resultOf(game)}` : resultOf(game);
}

/** @type {(ending: Ending, view: View) => string} */
function endingText({ result, rule, moves }, view) {
  const loser = result === "white-wins" ? "black" : "white";
  const hasPieces = Object.values(view.pieces).some((letter) => letter.toLowerCase() === loser[0]);
  const reason = rule === "resignation" ? `${loser}-resigned` : rule === "noMove" && !hasPieces ? "noPieces" : rule;
  return `${t(result)}: ${t(reason, moves)}`;
}

function pauseText() {
  if (!state.connected) return t("pausedOffline");
  if (!isAtPlay()) return "";
  return state.engineFailed ? t("pausedEngine") : state.isInUse ? "" : t("pausedElsewhere");
}

function showStatus() {
  const { game, view } = state;
  const status = byId("status");
  const ending = view?.ending ?? (state.node === state.tree.tip ? game.contest?.ending : null);
  const pause = pauseText();
  if (pause) status.textContent = pause;
  else if (state.trial) status.textContent = trialText(state.trial);
  else if (view && ending) status.textContent = endingText(ending, view);
  else if (view) status.textContent = `${t(game.variant)} · ${t(view.legal[0]?.captured.length ? "mustCapture" : "toMove", t(view.turn))}`;
  status.classList.toggle("over", Boolean(ending || state.trial));
  status.classList.toggle("paused", Boolean(pause));
}

watch(() => [state.language, state.theme, state.mode], showFrame);
watch(() => [state.language, state.flipped, state.gameId, state.game.revision], showPlayers);
watch(() => [state.language, state.view, state.trial, state.game.revision, pauseText()], showStatus);

for (const mode of MODES) {
  byId(`mode-${mode}`).onclick = () => update({ mode, trial: null, ...(mode === "play" && state.game.contest && { nodeId: state.tree.tip.id }) });
}
byId("language").onclick = () => update({ language: state.language === "ru" ? "en" : "ru" });
byId("theme").onclick = () => update({ theme: state.theme === "dark" ? "light" : "dark" });
byId("flip").onclick = () => update({ flipped: !state.flipped });
byId("status").onclick = () => update({ engineFailed: false });

const noteDialogs = () => update({ hasDialog: document.querySelector("dialog[open]") !== null });
new MutationObserver(noteDialogs).observe(document.body, { subtree: true, attributeFilter: ["open"] });

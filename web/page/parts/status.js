// The status line. Whenever the board takes no move, it says why.

import { button, byId } from "../dom.js";
import { isLive } from "../game/contest.js";
import { goTo, restoreGame } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { outcomeOf } from "../words/heading.js";
import { t } from "../words/translate.js";
import { trialText } from "./trial.js";
import { isAtPlay, isHumansTurn, isLookingBack } from "./turn.js";

/** @typedef {{text: string, kind?: "over" | "paused", action?: () => unknown}} Status */

/** @type {(ending: Ending, view: View) => string} */
function endingText({ result, rule, moves }, view) {
  const loser = result === "white-wins" ? "black" : "white";
  const hasPieces = Object.values(view.pieces).some((letter) => letter.toLowerCase() === loser[0]);
  const reason = rule === "resignation" ? `${loser}-resigned` : rule === "noMove" && !hasPieces ? "noPieces" : rule;
  return `${t(result)}: ${t(reason, { moves })}`;
}

/** @returns {Status | undefined} */
function pause() {
  /** @type {(key: string, action?: () => unknown) => Status} */
  const paused = (key, action) => ({ text: t(key), kind: "paused", action });
  if (state.isDeleted) return paused("deletedElsewhere", restoreGame);
  if (!state.connected) return paused("pausedOffline");
  if (isLookingBack()) return paused("pausedLookingBack", () => goTo(state.tree.tip));
  if (isAtPlay() && state.engineFailed) return paused("pausedEngine", () => update({ engineFailed: false }));
  if (isAtPlay() && !state.isInUse) return paused("pausedElsewhere");
}

/** @returns {Status | undefined} Nothing, until the back end has described the position. */
function course() {
  const { game, view, trial, hint, mode } = state;
  if (trial) return { text: trialText(trial), kind: "over" };
  if (!view) return;
  const ending = view.ending ?? (state.node === state.tree.tip ? game.contest?.ending : null);
  if (ending) return { text: endingText(ending, view), kind: "over" };
  if (mode === "play" && !game.contest) return { text: t("noContest") };
  if (mode === "play" && !isLive(game)) return { text: t("gameOver", { text: outcomeOf(game) }), kind: "over" };
  if (hint && isHumansTurn()) return { text: t("hintIs", { text: hint.text }), kind: "over" };
  const duty = view.legal[0]?.captured.length ? "mustCapture" : "toMove";
  return { text: `${t(game.variant)} · ${t(duty, { side: t(view.turn) })}` };
}

const currentStatus = () => pause() ?? course();

function showStatus() {
  const status = currentStatus();
  if (!status) return;
  byId("status").replaceChildren(status.action ? button(status.action, status.text) : status.text);
  byId("status").className = status.kind ?? "";
}

watch(() => [currentStatus()?.text], showStatus);

// Another try at a mistake that the review has found.

import { assess, describe } from "../api.js";
import { button, html } from "../dom.js";
import { whitesPoints } from "../game/game.js";
import { numberedMove } from "../game/tree.js";
import { goTo, shownPlace } from "../open-game.js";
import { positionKey, state, update, watch } from "../state.js";
import { t } from "../words/translate.js";
import { focusBoard } from "./board.js";

const SECONDS = 1;
/** A move that gives away less of the expected result is good. The annotator marks from twice as much. */
const MOST_LOSS = 0.04;

/** @param {TreeNode} mistake */
export function startTrial(mistake) {
  update({ nodeId: mistake.parent?.id, trial: { mistakeId: mistake.id } });
  focusBoard();
}

/** @param {Trial | null} stored What a reload has kept. The settings that tabs share may give one of another game. */
export function resumeTrial(stored) {
  if (!stored || state.mode !== "analyse") return;
  const { mistakeId } = stored;
  const isAtIt = state.tree.nodes.get(mistakeId)?.parent === state.node;
  if (isAtIt && state.game.review[mistakeId]?.better.length) update({ trial: { mistakeId } });
}

/** @param {string} move */
export async function judgeTry(move) {
  if (state.trial) update({ trial: { mistakeId: state.trial.mistakeId, move } });
}

/** @type {(trial: Trial, signal: AbortSignal) => Promise<string>} */
async function verdictOn({ mistakeId, move }, signal) {
  const note = state.game.review[mistakeId];
  if (move === note.better[0]) return "tryBest";
  if (move === state.tree.nodes.get(mistakeId)?.step.move) return "trySame";
  const [place, sign] = [shownPlace(), state.node.turn === "white" ? 1 : -1];
  const { ending } = await describe(place, signal);
  const after = ending ? whitesPoints(ending) : await assess(place, SECONDS, signal);
  return sign * (note.before - after) < MOST_LOSS ? "tryGood" : "tryBad";
}

/** @param {Trial} trial */
export function trialText({ mistakeId, move, verdict }) {
  const mistake = state.tree.nodes.get(mistakeId);
  return move ? t(verdict ?? "judging", { text: move }) : t("findBetter", { text: mistake && numberedMove(mistake) });
}

/** @type {(trial: Trial) => HTMLElement[]} */
export function trialButtons({ mistakeId, move }) {
  const mistake = state.tree.nodes.get(mistakeId);
  if (!mistake) return [];
  const again = Object.assign(button(() => startTrial(mistake), t("tryAgain")), { id: "try-again", disabled: !move });
  return [html("div", { class: "actions" }, again, button(() => goTo(mistake), t("endTrial")))];
}

watch(
  () => [positionKey(), state.connected],
  async (signal) => {
    const { trial } = state;
    if (!trial?.move || trial.verdict || !state.connected) return;
    const verdict = await verdictOn(trial, signal);
    if (!signal.aborted) update({ trial: { ...trial, verdict } });
  },
);

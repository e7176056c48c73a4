// Has the annotator review a game, and shows what it says of the marked moves.

import { review } from "../api.js";
import { button, byId, field, html, notify } from "../dom.js";
import { Unreachable } from "../failure.js";
import { isLive } from "../game/contest.js";
import { moveNumber, numberedMove, pathTo, treeOf } from "../game/tree.js";
import { change, goTo } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { loadGame } from "../store/games.js";
import { errorText } from "../words/errors.js";
import { t } from "../words/translate.js";
import { startTrial, trialButtons } from "./trial.js";

/**
 * @import {Note} from "../game/game.js"
 * @import {Node} from "../game/tree.js"
 */

/** @param {Node} tip */
const movesTo = (tip) => pathTo(tip).filter((node) => node.step.move);

const isReviewed = () => movesTo(state.tree.tip).every(({ id }) => state.game.review[id]);

/** @param {AbortSignal} signal It goes on when another game is opened, and starts again when a lost server is back. */
async function runReview(signal) {
  const id = state.reviewing;
  if (!id || !state.connected) return;
  const progress = /** @type {HTMLProgressElement} */ (byId("review-progress"));
  progress.value = 0;
  try {
    const { game } = (await loadGame(id)) ?? {};
    if (game) {
      const notes = await review(game, signal, (share) => (progress.value = share));
      const byStep = Object.fromEntries(movesTo(treeOf(game).tip).map((node, place) => [node.id, notes[place]]));
      await change(id, (stored) => void Object.assign(stored.review, byStep));
    }
  } catch (error) {
    if (signal.aborted || error instanceof Unreachable) return;
    notify(errorText(error));
  }
  if (!signal.aborted) update({ reviewing: "" });
}

/** @type {(label: string, node: Node, moves: string[]) => HTMLElement[]} The moves start in place of the node's. */
function lineElements(label, node, moves) {
  const numbered = moves.map((move, place) => (place && (node.ply + place) % 2 === 0 ? move : `${moveNumber(node.ply - 1 + place)}\u00a0${move}`));
  return moves.length ? [html("p", {}, html("b", {}, label), ` ${numbered.join(" ")}`)] : [];
}

/** @type {(node: Node, note: Note) => HTMLElement[]} */
function noteElements(node, note) {
  const { contest } = state.game;
  const reason = html("p", {}, html("b", { "data-mark": note.mark }, numberedMove(node) + note.mark), ` ${note.remark[state.language] ?? ""}`);
  const sequel = lineElements(t("sequel"), node, note.refutation);
  const better = lineElements(t("betterWas"), node, note.better);
  const mayTry = better.length > 0 && (!contest || contest.human !== node.turn);
  if (!mayTry) return [reason, ...sequel, ...better];
  const tryAgain = Object.assign(button(() => startTrial(node), t("tryAgain")), { id: "try-again", className: "primary" });
  const answer = html("details", {}, html("summary", {}, t("showBetter")), ...better);
  return [reason, html("div", { class: "actions" }, tryAgain), ...sequel, answer];
}

/** @param {Node} node */
function markButton(node) {
  const { mark } = state.game.review[node.id];
  const made = button(() => goTo(node), html("b", { "data-mark": mark }, numberedMove(node) + mark));
  made.ariaCurrent = String(node.id === state.nodeId);
  return made;
}

function showReview() {
  const { game, tree, node, trial } = state;
  const moves = movesTo(tree.tip);
  const isUnderWay = state.reviewing === game.id;
  const marked = moves.filter(({ id }) => game.review[id]?.mark);
  const note = game.review[node.id];
  byId("reviewing").hidden = !isUnderWay;
  byId("review-card").hidden = !isUnderWay && !moves.some(({ id }) => game.review[id]);
  byId("graph").hidden = byId("marks").hidden = trial !== null;
  byId("marks").replaceChildren(...(marked.length || isUnderWay ? marked.map(markButton) : [t("noMarks")]));
  byId("verdict").replaceChildren(...(trial ? trialButtons(trial) : note?.mark ? noteElements(node, note) : []));
  field("review").disabled = Boolean(state.reviewing) || isReviewed();
  field("review-played").disabled = isLive(game) || moves.length === 0;
}

const startReview = () => update({ mode: "analyse", reviewing: isReviewed() ? state.reviewing : state.gameId });

watch(() => [state.reviewing, state.connected], runReview);
watch(() => [state.gameId, state.game.revision, state.nodeId, state.trial, state.reviewing, state.language], showReview);

byId("review").onclick = byId("review-played").onclick = startReview;
byId("review-cancel").onclick = () => update({ reviewing: "" });

// Has the annotator review a game, and shows what it says of the marked moves.

import { ask } from "../api.js";
import { button, byId, field, html, notify } from "../dom.js";
import { Unreachable } from "../failure.js";
import { isLive } from "../game/contest.js";
import { moveNumber, movesTo, numberedMove, reviewCoverage, treeOf } from "../game/tree.js";
import { change, goTo } from "../open-game.js";
import { gameKey, state, update, watch } from "../state.js";
import { loadGame } from "../store/games.js";
import { errorText, t } from "../words/translate.js";
import { startTrial, trialButtons } from "./trial.js";

const isReviewed = () => reviewCoverage(state.game, state.tree.tip).isWhole;

/** @param {AbortSignal} signal It goes on when another game is opened, and starts again when a lost server is back. */
async function runReview(signal) {
  const id = state.reviewing;
  if (!id || !state.connected) return;
  const progress = /** @type {HTMLProgressElement} */ (byId("review-progress"));
  progress.value = 0;
  try {
    const { game } = (await loadGame(id)) ?? {};
    if (game) {
      // Moves that already have notes are judged again, since what followed them may show that they were mistakes.
      const notes = await ask("review", game, { signal, onProgress: (share) => (progress.value = share) });
      const byStep = Object.fromEntries(movesTo(treeOf(game).tip).map((node, place) => [node.id, notes[place]]));
      await change(id, (stored) => void Object.assign(stored.review, byStep));
    }
  } catch (error) {
    if (signal.aborted || error instanceof Unreachable) return;
    notify(errorText(error));
  }
  if (!signal.aborted) update({ reviewing: "" });
}

/** @param {TreeNode} node */
function markedMove(node) {
  const { mark } = state.game.review[node.id];
  return html("b", { "data-mark": mark }, numberedMove(node) + mark);
}

/** @type {(label: string, node: TreeNode, moves: string[]) => HTMLElement[]} The moves start in place of the node's. */
function lineElements(label, node, moves) {
  const numbered = moves.map((move, place) => {
    const ply = node.ply - 1 + place;
    return place && ply % 2 ? move : `${moveNumber(ply)}\u00a0${move}`;
  });
  return moves.length ? [html("p", {}, html("b", {}, label), ` ${numbered.join(" ")}`)] : [];
}

/** @type {(node: TreeNode, note: Note) => HTMLElement[]} */
function noteElements(node, note) {
  const { contest } = state.game;
  // A word joiner keeps a sign such as −+ on one line.
  const remark = (note.remark[state.language] ?? "").replace(/[−+=](?=[−+=])/g, "$&\u2060");
  const reason = html("p", { id: "reason" }, markedMove(node), ` ${remark}`);
  const sequel = lineElements(t("sequel"), node, note.refutation);
  const better = lineElements(t("betterWas"), node, note.better);
  const mayTry = better.length > 0 && (!contest || contest.human !== node.turn);
  if (!mayTry) return [reason, ...sequel, ...better];
  const tryAgain = Object.assign(button(() => startTrial(node), t("tryAgain")), { id: "try-again", className: "primary" });
  const answer = html("details", {}, html("summary", {}, t("showBetter")), ...better);
  return [html("div", { class: "lead" }, reason, html("div", { class: "actions" }, tryAgain)), ...sequel, answer];
}

/** @param {TreeNode} node */
function markButton(node) {
  const show = () => {
    goTo(node);
    byId("verdict").firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  const made = button(show, markedMove(node));
  return Object.assign(made, { id: `mark-${node.id}`, ariaCurrent: String(node.id === state.nodeId) });
}

/** @param {TreeNode[]} marked */
function showMarks(marked) {
  const marks = byId("marks");
  marks.replaceChildren(...marked.map(markButton));
  const current = document.getElementById(`mark-${state.nodeId}`);
  if (current) marks.scrollLeft = current.offsetLeft - (marks.clientWidth - current.offsetWidth) / 2;
}

/** @param {boolean} hasMarks What the review says of the game as a whole. */
function summaryText(hasMarks) {
  const { covered, isWhole } = reviewCoverage(state.game, state.tree.tip);
  if (isWhole) return hasMarks ? "" : t("noMarks");
  const last = covered.at(-1);
  return last ? t("reviewedUpTo", { text: numberedMove(last) }) : t("partlyReviewed");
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
  showMarks(marked);
  byId("summary-text").textContent = summaryText(marked.length > 0);
  byId("summary").hidden = isUnderWay || trial !== null || !byId("summary-text").textContent;
  byId("review-rest").hidden = isReviewed();
  byId("verdict").replaceChildren(...(trial ? trialButtons(trial) : note?.mark ? noteElements(node, note) : []));
  field("review").disabled = field("review-rest").disabled = Boolean(state.reviewing) || isReviewed() || state.isDeleted;
  field("review-played").disabled = isLive(game) || moves.length === 0 || state.isDeleted;
}

const startReview = () => update({ mode: "analyse", reviewing: isReviewed() ? state.reviewing : state.gameId });

watch(() => [state.reviewing, state.connected], runReview);
watch(() => [gameKey(), state.nodeId, state.trial, state.reviewing, state.isDeleted, state.mode, state.language], showReview);

for (const id of ["review", "review-played", "review-rest"]) byId(id).onclick = startReview;
byId("review-cancel").onclick = () => update({ reviewing: "" });

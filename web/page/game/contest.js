// Changes to a game against the engine. A move or an ending names the end of the main line that it was meant for, and
// does nothing if another tab has moved on from there.

import { continueLine, cutFrom, graft } from "./edits.js";
import { NO_RESULT, isStep, newStep, setResult } from "./game.js";
import { pathTo, treeOf } from "./tree.js";

/** The most that a Hub engine's seed is sure to take. */
const MAX_SEED = 2 ** 31 - 1;
/** For a side with no time left, when a move is taken back and the game does not say what it had then. */
const GRACE_SECONDS = 15;

/** @type {(human: Colour, level: number | null, clock: Clock | null) => Contest} */
export function newContest(human, level, clock) {
  return { human, level, clock, pastClocks: {}, ending: null, seed: 1 + Math.floor(Math.random() * MAX_SEED) };
}

/** @param {Game} game */
export const isLive = (game) => game.contest !== null && game.result === NO_RESULT;

/** @type {(game: Game, tipId: number) => TreeNode | undefined} */
function liveTip(game, tipId) {
  const { tip } = treeOf(game);
  return isLive(game) && tip.id === tipId ? tip : undefined;
}

/** @type {(game: Game, tipId: number, seconds: number) => undefined} What the side to move has left. */
export function noteTime(game, tipId, seconds) {
  const tip = liveTip(game, tipId);
  const { clock, pastClocks } = game.contest ?? {};
  if (!tip || !clock || !pastClocks) return;
  pastClocks[tipId] ??= { ...clock };
  clock[tip.turn] = Math.min(clock[tip.turn], seconds);
}

/** @type {(game: Game, tipId: number, move: string, secondsLeft: number) => undefined} */
export function playMove(game, tipId, move, secondsLeft) {
  const tip = liveTip(game, tipId);
  if (!tip) return;
  noteTime(game, tipId, secondsLeft);
  const clock = game.contest?.clock;
  if (clock) clock[tip.turn] += clock.increment;
  continueLine(tip, [newStep(game, move)]);
}

/** @type {(game: Game, tipId: number, ending: Ending) => undefined} */
export function finish(game, tipId, ending) {
  if (!game.contest || !liveTip(game, tipId)) return;
  game.contest.ending = ending;
  setResult(game, ending.result === "draw" ? "1/2-1/2" : ending.result === `${game.firstMover}-wins` ? "1-0" : "0-1");
}

/** @type {(game: Game, tip: TreeNode) => TreeNode | undefined} */
export function lastHumanMove({ contest }, tip) {
  return pathTo(tip).findLast((node) => node.step.move && node.parent?.turn === contest?.human);
}

/** @type {(game: Game) => number | undefined} Moves that have notes or ended the game stay, as a variation. */
export function takeBack(game) {
  const { contest } = game;
  const node = lastHumanMove(game, treeOf(game).tip);
  if (!contest || !node?.parent) return;
  const [taken, ...alternatives] = cutFrom(node);
  if (!isLive(game)) taken.push({ comment: game.result });
  for (const line of taken.every(isStep) ? alternatives : [taken, ...alternatives]) graft(game, node.parent.id, line);
  const { clock } = contest;
  const withGrace = clock && { ...clock, white: clock.white || GRACE_SECONDS, black: clock.black || GRACE_SECONDS };
  contest.clock = structuredClone(contest.pastClocks[node.parent.id] ?? withGrace);
  contest.ending = null;
  setResult(game, NO_RESULT);
  return node.parent.id;
}

// Undo and redo. A game's history is stored with it, so it outlasts a reload and is the same in every tab.

import { treeOf } from "../game/tree.js";

/** The oldest edits are forgotten when their snapshots pass this many characters in all. */
const MAX_LENGTH = 2_000_000;
/** A long game keeps this many all the same. */
const LEAST_EDITS = 10;

/** @type {(id: string) => Edits} */
export const emptyHistory = (id) => ({ id, undo: [], redo: [] });

/** @param {Game} game What an edit can change. */
export const snapshotOf = ({ items, tags, result, contest }) => JSON.stringify({ items, tags, result, contest });

/** @type {(history: Edits, moment: Moment) => void} */
export function remember(history, moment) {
  const { undo, redo } = history;
  if (!moment.group || moment.group !== undo.at(-1)?.group || redo.length) undo.push(moment);
  history.redo = [];
  let length = undo.reduce((sum, { snapshot }) => sum + snapshot.length, 0);
  while (length > MAX_LENGTH && undo.length > LEAST_EDITS) length -= undo.shift()?.snapshot.length ?? 0;
}

/** @type {(game: Game, history: Edits, way: "undo" | "redo", shownId: number) => number | undefined} */
export function travel(game, history, way, shownId) {
  const moment = history[way].pop();
  if (!moment) return;
  history[way === "undo" ? "redo" : "undo"].push({ snapshot: snapshotOf(game), nodeId: shownId });
  const [{ contest }, tipId] = [game, treeOf(game).tip.id];
  Object.assign(game, JSON.parse(moment.snapshot));
  // Only the undoing of a take-back moves the clocks.
  if (game.contest && contest && treeOf(game).tip.id === tipId) game.contest.clock = contest.clock;
  return moment.nodeId;
}

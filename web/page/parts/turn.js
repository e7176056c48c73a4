// Whose turn it is in a game against the engine.

import { isLive } from "../game/contest.js";
import { state } from "../state.js";

/** Whether the game is on, and on the board. */
export const isAtPlay = () => state.mode === "play" && isLive(state.game) && state.node === state.tree.tip && !state.isDeleted;

/** Whether the game is on, and another of its positions is on the board. */
export const isLookingBack = () => state.mode === "play" && isLive(state.game) && state.node !== state.tree.tip;

/** The side whose move is awaited, or null while the game is paused. */
export function runningSide() {
  const { view, connected, isInUse, hasDialog, engineFailed } = state;
  return isAtPlay() && view && !view.ending && connected && isInUse && !hasDialog && !engineFailed ? view.turn : null;
}

export function isHumansTurn() {
  const { view, connected, game } = state;
  return isAtPlay() && connected && !view?.ending && view?.turn === game.contest?.human;
}

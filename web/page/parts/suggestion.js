// What the moves of the engine, the book and the tables have in common.

import { onceAClick } from "../dom.js";
import { moveTrier } from "../open-game.js";

/** @param {number} men */
export const signed = (men) => `${men < 0 ? "−" : "+"}${Math.abs(men).toFixed(2)}`;

/** @param {string} move Gives what a click on it does. */
export function follow(move) {
  const tryMove = moveTrier();
  return onceAClick(() => tryMove(move));
}

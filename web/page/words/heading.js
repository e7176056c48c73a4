// What is said of a game as a whole.

import { engine } from "../api.js";
import { NO_RESULT, TITLE_TAG, other, tagOf } from "../game/game.js";
import { t } from "./translate.js";

/** @typedef {Pick<GameTree, "variant" | "firstMover" | "tags" | "result"> & {contest?: Contest | null}} Headed */

/** @type {(game: Headed, colour: Colour) => string} It is empty if it is not known. */
export function playerName(game, colour) {
  const { contest } = game;
  if (!contest) return tagOf(game, colour);
  if (colour === contest.human) return t("you");
  // The tag names the engine that the game began with, which need not be today's. A phone has no room for its version.
  const name = (tagOf(game, colour) || engine.name).replace(/( [\d.]+)?(, \S+ \d+)?$/, "");
  return engineName(name, contest);
}

/** @type {(name: string, contest: Contest) => string} */
const engineName = (name, { level }) => (level === null ? name : t("atLevel", { name, level }));

/** @param {Date} date */
export function pdnDate(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/** @type {(contest: Contest) => string[][]} */
export function contestTags(contest) {
  const nameOf = (/** @type {Colour} */ colour) => (colour === contest.human ? t("you") : engineName(engine.name, contest));
  return [["Date", pdnDate(new Date())], ["White", nameOf("white")], ["Black", nameOf("black")]];
}

/** @param {Headed} game The first mover is named first, as in the result. */
export function playersOf(game) {
  const names = [game.firstMover, other(game.firstMover)].map((colour) => playerName(game, colour));
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : "";
}

/** @param {Headed} game */
export const resultOf = ({ result }) => (result === NO_RESULT ? "" : result.replaceAll("1/2", "½"));

/** @param {Headed} game The result with its winner, since a bare score would not say whose number comes first. */
export function outcomeOf(game) {
  const [first, second] = game.result.split("-").map(Number);
  const winner = first > second ? game.firstMover : first < second ? other(game.firstMover) : null;
  return winner ? `${t(`${winner}-wins`)}, ${resultOf(game)}` : resultOf(game);
}

/** @param {Headed} game */
export const titleOf = (game) => tagOf(game, TITLE_TAG);

/** @param {Headed} game The event and the date, as far as they are known. */
export const occasionOf = (game) => [tagOf(game, "Event"), tagOf(game, "Date").replace(/[.?]+$/, "")].filter(Boolean);

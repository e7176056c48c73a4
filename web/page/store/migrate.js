// Brings over the one game that version 1 kept in localStorage.

import { describe, readGame, writeGame } from "../api.js";
import { isRefusal } from "../failure.js";
import { newContest } from "../game/contest.js";
import { knownMove } from "../game/edits.js";
import { NO_RESULT, newGame, tagOf } from "../game/game.js";
import { placeAfter, treeOf } from "../game/tree.js";
import { addGame } from "./games.js";

/** @typedef {{text: string, mark: string, comment: string, variations: Ply[][]}} Ply */

const OLD_KEY = "damka.1";
/** The text stays under this key, as a backup. */
const MIGRATED_KEY = "damka.1.migrated";
const RESULT = /^(1-0|0-1|2-0|0-2|1-1|0-0|1\/2-1\/2|1\/2|½-½)$/;
/** What version 1 called the person in the tags of a game against the engine. */
const YOU = ["You", "Вы"];

/** The page's settings as they were, with the game's id, or nothing if there was no game to bring over. */
export async function migrate() {
  const text = localStorage.getItem(OLD_KEY);
  if (!text) return {};
  const { settings, sheet, moves } = JSON.parse(text);
  const { variant, tags } = sheet;
  // The tags may say that the other side moves first.
  const { fen, firstMover } = await readGame({ pdn: await writeGame({ ...sheet, items: [], result: NO_RESULT }) });
  const items = [...remarksOf({ comment: sheet.comment }), ...(await toLine({ variant, start: fen }, sheet.line))];
  const result = RESULT.exec(tagOf(sheet, "Result"))?.[0] ?? NO_RESULT;
  const game = newGame({ variant, fen, firstMover, tags, items, result });

  // Version 1 had a contest beside every game, also an imported one, which is told by its names.
  const { human, level, clock, ending } = settings.contest;
  const names = ["White", "Black"].map((side) => tagOf(sheet, side)).filter(Boolean);
  const isInPlay = settings.mode === "play" && result === NO_RESULT;
  const wasPlayed = names.some((name) => YOU.includes(name)) || !names.length || ending || isInPlay;
  if (wasPlayed) game.contest = { ...newContest(human, level || null, clock), ending };

  // Another tab may have been quicker.
  if (localStorage.getItem(OLD_KEY) !== text) return {};
  await addGame(game);
  localStorage.removeItem(OLD_KEY);
  localStorage.setItem(MIGRATED_KEY, text);

  let node = treeOf(game).root;
  for (const move of moves) node = knownMove(node, move) ?? node;
  const { mode, flipped, engineOn, language, theme } = settings;
  return { mode, flipped, engineOn, language, theme, gameId: game.id, nodeId: node.id };
}

/** @type {(ply: {mark?: string, comment: string}) => Line} */
function remarksOf({ mark = "", comment }) {
  return [...(/^[!?]+$|^\([!?]+\)$/.test(mark) ? [{ mark }] : []), ...(comment ? [{ comment }] : [])];
}

/** @type {(place: Place, plies: Ply[]) => Promise<Line>} Version 1 could store an illegal move. From there on, a line becomes a comment. */
async function toLine(place, plies) {
  /** @type {Line} */
  const line = [];
  for (const [index, ply] of plies.entries()) {
    const after = placeAfter(place, ply.text);
    if (!(await isLegal(after))) {
      const [alternative, ...others] = ply.variations;
      line.push({ comment: asText([{ ...ply, variations: [] }, ...plies.slice(index + 1)]) });
      if (!alternative) return line;
      const [first, ...rest] = alternative;
      return [...line, ...(await toLine(place, [{ ...first, variations: [...first.variations, ...others] }, ...rest]))];
    }
    line.push({ id: 0, move: ply.text }, ...remarksOf(ply));
    for (const variation of ply.variations) line.push(await toLine(place, variation));
    place = after;
  }
  return line;
}

/** @param {Place} place */
const isLegal = (place) => describe(place).then(() => true, (error) => (isRefusal(error) ? false : Promise.reject(error)));

/** @type {(plies: Ply[]) => string} */
function asText(plies) {
  const words = plies.flatMap(({ text, mark, comment, variations }) => {
    return [text + mark, comment, ...variations.map((it) => `(${asText(it)})`)];
  });
  return words.filter(Boolean).join(" ");
}

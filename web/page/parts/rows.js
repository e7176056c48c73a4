// What the list of games says of each game, and how it opens and writes it.

import { writeGame } from "../api.js";
import { isLive } from "../game/contest.js";
import { withFault, withReview } from "../game/export.js";
import { movesTo, numberedMove, reviewCoverage, treeOf } from "../game/tree.js";
import { openGame } from "../open-game.js";
import { state } from "../state.js";
import { loadGame } from "../store/games.js";
import { occasionOf, pdnDate, playersOf, resultOf, titleOf } from "../words/heading.js";
import { errorText, t } from "../words/translate.js";
import { openListed } from "./listed.js";

/**
 * @typedef {{
 *   id: string, title: string, result: string, details: string[], fault?: string, words: string,
 *   open: () => Promise<unknown>, pdn: () => Promise<string>, isStored: boolean
 * }} Row
 */

/** So many plies stand for a game that has no name. */
const OPENING_PLIES = 4;

/** @param {string} text Case and accents do not count, and "½" is "1/2". */
export const searchable = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{Mark}/gu, "").replaceAll("⁄", "/");

/** @type {(id: string) => Promise<string | undefined>} As it is stored now, whatever the list was made from. */
async function storedPdn(id) {
  const { game } = (await loadGame(id)) ?? {};
  return game && writeGame(withFault(withReview(game, state.language)));
}

/** @type {(moves: TreeNode[]) => string} */
const openingOf = (moves) =>
  moves.slice(0, OPENING_PLIES).map((node, place) => (place === 0 || node.ply % 2 ? numberedMove(node) : node.step.move)).join(" ");

/** @type {(game: Game) => Row} */
export function storedRow(game) {
  const { tip } = treeOf(game);
  const moves = movesTo(tip);
  const { covered, isWhole } = reviewCoverage(game, tip);
  const [title = t("untitled"), ...players] = [titleOf(game), playersOf(game)].filter(Boolean);
  const occasion = occasionOf(game);
  const details = [
    ...players,
    t(game.variant),
    ...(occasion.length ? occasion : [pdnDate(new Date(game.changed))]),
    t("moveCount", { count: Math.ceil(moves.length / 2) }),
    ...(covered.length ? [t(isWhole ? "reviewed" : "partlyReviewed")] : []),
    ...(titleOf(game) || playersOf(game) ? [] : [openingOf(moves) || game.fen]),
  ];
  const flipped = game.contest ? game.contest.human === "black" : state.flipped;
  const mode = isLive(game) ? "play" : "analyse";
  return {
    id: game.id,
    title,
    result: resultOf(game),
    details,
    words: searchable([title, game.result, ...details, ...game.tags.map(([, value]) => value)].join(" ")),
    open: () => openGame(game.id, { mode, flipped, ...(game.contest && { nodeId: tip.id }) }),
    pdn: async () => (await storedPdn(game.id)) ?? "",
    isStored: true,
  };
}

/** @type {(entry: ListedGame, place: number, fileId: string) => Row} */
export function listedRow(entry, place, fileId) {
  const { game, fault } = entry;
  const id = `${fileId}/${place}`;
  const [name, ...players] = game ? [titleOf(game), playersOf(game)].filter(Boolean) : [];
  const title = name ? `${place + 1}. ${name}` : t("gameNumber", { number: place + 1 });
  const variant = t(game?.variant ?? "");
  const rules = game?.guessed ? t("presumably", { variant }) : variant;
  const details = game ? [...players, rules, ...occasionOf(game)] : [];
  return {
    id,
    title,
    result: game ? resultOf(game) : "",
    details,
    fault: fault ? errorText(fault) : undefined,
    words: searchable([title, game?.result, ...details, ...(game?.tags.map(([, value]) => value) ?? [fault?.text])].join(" ")),
    open: () => openListed(entry, id, fileId),
    pdn: async () => (await storedPdn(id)) ?? (fault ? `${fault.text}\n` : (game?.pdn ?? "")),
    isStored: false,
  };
}

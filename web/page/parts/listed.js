// Opens one game of an imported text or a link.

import { readGame } from "../api.js";
import { notify } from "../dom.js";
import { newGame, newId, stepsOf } from "../game/game.js";
import { treeOf } from "../game/tree.js";
import { openGame, startGame } from "../open-game.js";
import { allGames } from "../store/games.js";
import { errorText, t } from "../words/translate.js";

/** @type {(entry: ListedGame) => Promise<Game>} */
async function gameOf({ game: listed, fault }) {
  if (!listed) throw new Error(errorText(fault));
  return { ...newGame(await readGame(listed)), fault };
}

/** @type {(game: Game, entry: ListedGame, fileId?: string, doubts?: string[]) => Promise<void>} A faulty game opens at its last sound move. */
async function start(game, { game: listed, fault }, fileId = "", doubts = []) {
  await startGame(game, { mode: "analyse", fileId, ...(fault && { nodeId: treeOf(game).tip.id }) });
  const guess = t("guessed", { variant: t(game.variant) });
  const remarks = [...doubts, listed?.guessed && guess, fault && t("faulty", { cause: errorText(fault) })].filter(Boolean);
  if (remarks.length) notify(remarks.join(" "));
}

/** @type {(entry: ListedGame, id?: string, fileId?: string) => Promise<void>} One that has been opened before is opened as it was left. */
export async function openListed(entry, id = newId(), fileId = "") {
  if (!(await openGame(id, { mode: "analyse" }))) await start({ ...(await gameOf(entry)), id }, entry, fileId);
}

/**
 * A link opens the game that it made before, with the user's work in it, unless that has lost some of the link's moves.
 * @type {(entry: ListedGame, doubts: string[]) => Promise<void>}
 */
export async function openLinked(entry, doubts) {
  const fresh = { ...(await gameOf(entry)), link: entry.fault?.text ?? entry.game?.pdn };
  const isWhole = (/** @type {Game} */ game) => {
    const { nodes } = treeOf(game);
    return stepsOf(fresh.items).every(({ id }) => nodes.has(id));
  };
  const earlier = (await allGames()).find((game) => game.link === fresh.link && isWhole(game));
  await start(earlier ?? fresh, entry, "", earlier?.revision ? [...doubts, t("asYouLeftIt")] : doubts);
}

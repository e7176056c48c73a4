// The stored games and files. A change is made to the stored game, never to a tab's copy, so no tab can overwrite
// another's work. Tabs show only what has been stored.

import { treeOf } from "../game/tree.js";
import { t } from "../words/translate.js";
import { answerTo, transact } from "./database.js";
import { emptyHistory, remember, snapshotOf } from "./history.js";

/** @typedef {{id: string, name: string, changed: number, entries: ListedGame[]}} GameFile */

/** As in PDN, so that every game can be read again. */
const MAX_NESTING = 64;

const otherTabs = new BroadcastChannel("damka.games");

/** @param {(id: string) => void} listener Hears which game or file another tab has changed. */
export function onChangeElsewhere(listener) {
  otherTabs.addEventListener("message", (event) => listener(event.data));
}

/** @type {<T>(id: string, work: Parameters<typeof transact<T>>[0]) => Promise<T>} */
async function write(id, work) {
  const result = await transact(work);
  otherTabs.postMessage(id);
  return result;
}

/** @type {(game: Game, history: Edits, nodeId?: number) => Loaded} */
const loaded = (game, history, nodeId) => ({ game, canUndo: history.undo.length > 0, canRedo: history.redo.length > 0, nodeId });

/** @type {(id: string) => Promise<Loaded | undefined>} */
export const loadGame = (id) =>
  transact(async ({ games, histories }) => {
    const game = await answerTo(games.get(id));
    return game && loaded(game, (await answerTo(histories.get(id))) ?? emptyHistory(id));
  });

/** @param {Game} game A game that already has its id stays as it is. */
export const addGame = (game) =>
  write(game.id, async ({ games }) => {
    if (!(await answerTo(games.count(game.id)))) games.add(game);
  });

/**
 * A game that has been deleted is brought back from `copy`, if there is one.
 * @type {(id: string, change: Change, copy?: Game) => Promise<Loaded | undefined>}
 */
export const changeGame = (id, change, copy) =>
  write(id, async ({ games, histories }) => {
    const game = (await answerTo(games.get(id))) ?? structuredClone(copy);
    if (!game) return undefined;
    const history = (await answerTo(histories.get(id))) ?? emptyHistory(id);
    const before = contentOf(game);
    const nodeId = change(game, history);
    if (treeOf(game).depth > MAX_NESTING) throw new Error(t("tooDeep", { depth: MAX_NESTING }));
    if (contentOf(game) !== before) Object.assign(game, { revision: game.revision + 1, changed: Date.now() });
    games.put(game);
    histories.put(history);
    return loaded(game, history, nodeId);
  });

/** @param {Game} game All that can change, but the clocks. */
const contentOf = ({ items, tags, result, review }) => JSON.stringify([items, tags, result, review]);

/**
 * A change that can be undone. Those in a row with the same `group` are undone together.
 * @type {(change: Change, shownId: number, group?: string) => Change}
 */
export const asEdit = (change, shownId, group) => (game, history) => {
  const before = snapshotOf(game);
  const nodeId = change(game, history);
  if (snapshotOf(game) !== before) remember(history, { snapshot: before, nodeId: shownId, group });
  return nodeId;
};

/**
 * A move or an ending in play. An undo of an earlier edit would wipe it out, so those can no longer be undone.
 * @type {(change: Change) => Change}
 */
export const asPlay = (change) => (game, history) => {
  const before = contentOf(game);
  const nodeId = change(game, history);
  if (contentOf(game) !== before) Object.assign(history, emptyHistory(game.id));
  return nodeId;
};

/** @param {string} id */
export const deleteGame = (id) => write(id, ({ games, histories }) => [games, histories].forEach((store) => store.delete(id)));

/** @type {<T extends {changed: number}>(all: T[]) => T[]} */
const latestFirst = (all) => all.sort((first, second) => second.changed - first.changed);

/** @type {() => Promise<Game[]>} */
export const allGames = () => transact(({ games }) => answerTo(games.getAll())).then(latestFirst);

/** @type {() => Promise<GameFile[]>} */
export const allFiles = () => transact(({ files }) => answerTo(files.getAll())).then(latestFirst);

/** @param {GameFile} file */
export const addFile = (file) => write(file.id, ({ files }) => void files.add(file));

/** @param {string} id The games that were opened from it stay. */
export const deleteFile = (id) => write(id, ({ files }) => void files.delete(id));

// The game that this tab has open: opening another, changing it, and following the changes of other tabs.

import { describe, engine, nearestLevel } from "./api.js";
import { newContest } from "./game/contest.js";
import { knownMove, tryMove } from "./game/edits.js";
import { newGame } from "./game/game.js";
import { pathTo, placeAfter, placeOf, treeOf } from "./game/tree.js";
import { positionKey, state, update, watch } from "./state.js";
import { addGame, allGames, asEdit, changeGame, loadGame, onChangeElsewhere } from "./store/games.js";
import { contestTags } from "./words/heading.js";

const FIRST_LEVEL = 3;

/** @param {TreeNode} node */
export const goTo = (node) => update({ nodeId: node.id, trial: null });

/**
 * Play is shown at the end of the main line, and anything else at its start, unless `changes` say otherwise.
 * @type {(id: string, changes?: Partial<typeof state>) => Promise<boolean>} It says whether there is such a game.
 */
export async function openGame(id, changes = {}) {
  const loaded = await loadGame(id);
  if (!loaded) return false;
  const tree = treeOf(loaded.game);
  const start = (changes.mode ?? state.mode) === "play" ? tree.tip : tree.root;
  const nodeId = tree.nodes.get(changes.nodeId ?? start.id)?.id ?? start.id;
  update({ ...loaded, tree, gameId: id, trial: null, engineFailed: false, isDeleted: false, ...changes, nodeId });
  return true;
}

/** @type {(game: Game, changes?: Partial<typeof state>) => Promise<void>} */
export async function startGame(game, changes) {
  await addGame(game);
  await openGame(game.id, { fileId: "", ...changes });
}

/** Opens the game that was changed last, or else the first of all. */
export async function openLatest() {
  const [latest] = await allGames();
  if (latest && (await openGame(latest.id))) return;
  const { variant } = engine;
  const game = newGame({ ...(await describe({ variant })), variant });
  game.contest = newContest("white", nearestLevel(FIRST_LEVEL), null);
  await startGame({ ...game, tags: contestTags(game.contest) });
}

/** @param {Loaded} loaded The open game, as it now is. */
function showChanged({ nodeId, ...loaded }) {
  const tree = treeOf(loaded.game);
  const followsPlay = state.mode === "play" && state.node === state.tree.tip;
  const nearest = followsPlay ? tree.tip : pathTo(state.node).findLast(({ id }) => tree.nodes.has(id));
  const shown = tree.nodes.get(nodeId ?? -1) ?? nearest ?? tree.root;
  const trial = shown.id === state.nodeId && tree.nodes.has(state.trial?.mistakeId ?? -1) ? state.trial : null;
  update({ ...loaded, tree, nodeId: shown.id, trial, isDeleted: false });
}

/** @type {(...change: Parameters<typeof changeGame>) => Promise<void>} */
export async function change(id, alter, copy) {
  const loaded = await changeGame(id, alter, copy);
  if (loaded && id === state.gameId) showChanged(loaded);
}

/**
 * A change to the open game that can be undone. It brings back a game that another tab has deleted, so it is never lost.
 * @type {(alter: Change, group?: string) => Promise<void>}
 */
export const edit = (alter, group) => change(state.gameId, asEdit(alter, state.nodeId, group), state.game);

export const restoreGame = () => edit(() => undefined);

/**
 * What tries a move in the position that is shown now, even if it is called when another one is. The move must be one
 * that the back end has given for it.
 */
export function moveTrier() {
  const { game, node } = state;
  return async (/** @type {string} */ move) => {
    if (game.id !== state.gameId) return;
    const known = node.id === state.nodeId && knownMove(state.node, move);
    if (known) return goTo(known);
    if (game.contest && state.tree.nodes.size === 1) {
      // There is nothing of the game against the engine to analyse yet, so this starts an analysis of its own.
      const { variant, fen, firstMover } = game;
      return startGame(newGame({ variant, fen, firstMover, items: [{ move }] }), { nodeId: 1 });
    }
    return edit((stored) => tryMove(stored, node.id, move));
  };
}

export function shownPlace() {
  const place = placeOf(state.game, state.node);
  return state.trial?.move ? placeAfter(place, state.trial.move) : place;
}

export async function reloadGame() {
  const id = state.gameId;
  const loaded = await loadGame(id);
  if (id !== state.gameId) return;
  if (loaded) showChanged(loaded);
  else update({ isDeleted: true, canUndo: false, canRedo: false });
}

onChangeElsewhere((id) => id === state.gameId && reloadGame());

/** @type {Map<string, View>} Those of the open game, to show while the back end is away. */
const seenViews = new Map();

/** @param {AbortSignal} signal */
async function findView(signal) {
  if (state.view) return;
  const key = positionKey();
  const view = state.connected ? await describe(shownPlace(), signal) : seenViews.get(key);
  if (!view) return;
  seenViews.set(key, view);
  update({ view });
}

watch(() => [state.gameId], () => seenViews.clear());
watch(() => [positionKey(), state.connected, state.view === null], findView);

// All that a tab shows, and the one way to change it. The parts of the page watch it, and never call one another to
// redraw.

import { Unreachable } from "./failure.js";
import { newGame } from "./game/game.js";
import { treeOf } from "./game/tree.js";
import { LANGUAGES } from "./words/translate.js";

/** @typedef {{inputs: () => unknown[], effect: (signal: AbortSignal) => unknown, last?: unknown[], run?: AbortController}} Watcher */

const STORAGE_KEY = "damka.2";

/** What a reload keeps, with the values of a first visit. A new tab starts as the last one was left. */
const SETTINGS = {
  mode: "play",
  flipped: false,
  engineOn: true,
  language: LANGUAGES.find((tag) => navigator.language.startsWith(tag)) ?? "en",
  theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  gameId: "",
  nodeId: 0,
  /** The imported file whose games are listed, or "" for the stored games. */
  fileId: "",
  /** The id of the game that is being reviewed, or "". */
  reviewing: "",
  /** @type {Setup | null} A set-up that has been begun and not yet used. */
  setup: null,
  /** @type {Trial | null} Another try at a mistake. It never changes the game. */
  trial: null,
  /** The last choice for a new game, such as "5+3", or "" for no clock. */
  timeControl: "",
  /** @type {Record<string, string>} The engine's options that the user has changed, by name. */
  options: {},
};

const noGame = newGame({ variant: "", fen: "W", firstMover: "white" });
const noTree = treeOf(noGame);

export const state = {
  ...SETTINGS,
  /** A copy of the stored game. Only open-game.js replaces it, and nothing changes it. */
  game: noGame,
  tree: noTree,
  node: noTree.root,
  canUndo: false,
  canRedo: false,
  /** @type {View | null} What the back end says of the position, or null until it has answered. */
  view: null,
  /** The view is one move on from the last. */
  hasMoved: false,
  connected: true,
  /** Of the tabs that have one game open, only the last to be used runs its clock and its engine. */
  isInUse: true,
  hasDialog: false,
  engineFailed: false,
  /** Another tab has deleted the game, and this tab's copy is the last. */
  isDeleted: false,
  /** @type {Routes | null} The engine's advice for the position. */
  hint: null,
};

/** @type {Watcher[]} */
const watchers = [];
let isStarted = false;
let isUpdating = false;
let isStale = false;

/**
 * Runs `effect` whenever one of `inputs` has changed. Its signal ends when it is to run again.
 * @type {(inputs: () => unknown[], effect: (signal: AbortSignal) => unknown) => void}
 */
export function watch(inputs, effect) {
  watchers.push({ inputs, effect });
}

/** It changes with the open game and with each of its revisions. */
export const gameKey = () => `${state.gameId} ${state.game.revision}`;

/** Tells one position on the board from another. */
export const positionKey = () => [state.gameId, state.nodeId, state.trial?.move].join(" ");

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  const [before, oldPosition] = [{ ...state }, positionKey()];
  Object.assign(state, changes);
  state.node = state.tree.nodes.get(state.nodeId) ?? state.tree.tip;
  if (positionKey() !== oldPosition) {
    state.view = state.hint = null;
    state.hasMoved = state.gameId === before.gameId && (state.node.parent?.id === before.nodeId || Boolean(state.trial?.move));
  }
  storeSettings(before);
  if (isStarted) runWatchers();
}

/** The watchers wait for this, so that none sees a tab with no game. */
export function startWatchers() {
  isStarted = true;
  runWatchers();
}

function runWatchers() {
  isStale = true;
  if (isUpdating) return;
  isUpdating = true;
  while (isStale) {
    isStale = false;
    watchers.forEach(runIfChanged);
  }
  isUpdating = false;
}

/** @param {Watcher} watcher */
async function runIfChanged(watcher) {
  const inputs = watcher.inputs();
  if (watcher.last?.every((input, place) => input === inputs[place])) return;
  watcher.last = inputs;
  watcher.run?.abort();
  watcher.run = new AbortController();
  const { signal } = watcher.run;
  try {
    await watcher.effect(signal);
  } catch (error) {
    if (!signal.aborted && !(error instanceof Unreachable)) throw error;
  }
}

const SETTING_NAMES = /** @type {(keyof typeof SETTINGS)[]} */ (Object.keys(SETTINGS));

/** @param {typeof SETTING_NAMES} names */
const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, state[name]]));

/** @type {(storage: Storage) => Partial<typeof SETTINGS>} */
const settingsIn = (storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "{}");

export function loadSettings() {
  Object.assign(state, settingsIn(localStorage), settingsIn(sessionStorage));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(valuesOf(SETTING_NAMES)));
}

/** @param {typeof state} before Only what has changed is shared, so that a tab does not undo another's choice. */
function storeSettings(before) {
  const changed = SETTING_NAMES.filter((name) => state[name] !== before[name]);
  if (!changed.length) return;
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(valuesOf(SETTING_NAMES)));
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...settingsIn(localStorage), ...valuesOf(changed) }));
}

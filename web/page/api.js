// What the page asks of its back end. That holds the rules; the page only shows what it says.

import { ask as askBackEnd } from "./backend.js";
import { notify } from "./dom.js";
import { Refusal, Unreachable } from "./failure.js";
import { turnOf } from "./game/game.js";
import { errorText, t } from "./words/translate.js";

/**
 * @import {About, Analysis, Engine, GameTree, Line, ListedGame, Note, Place, Probe, View} from "damka"
 * @typedef {Engine["ask"]} Ask Both back ends answer as an engine of the npm package does.
 */

const MAX_IMPORT_BYTES = 8 << 20;
const ENGINE_ATTEMPTS = 3;
const MAX_LEVEL = 30;
const RECONNECT_MS = 500;

/** @type {About} It is filled in by `meetEngine`. */
export const engine = { name: "", variants: [], variant: "", options: [] };

/** The engine's options, but for those that the page sets itself. */
export const choosableOptions = () => engine.options.filter((it) => it.per_search && !["skill", "lines", "seed"].includes(it.name));

/** The engine's skill levels, as many of them as a list can offer. It may have none. */
export function levels() {
  const [lowest, highest] = engine.options.find(({ name }) => name === "skill")?.range ?? [1, 0];
  return [...Array(Math.min(highest, MAX_LEVEL) + 1).keys()].slice(lowest);
}

/** @type {(level: number) => number | null} */
export const nearestLevel = (level) => levels().findLast((it) => it <= level) ?? levels()[0] ?? null;

/** @type {Promise<void> | undefined} */
let reconnecting;
/** @type {(connected: boolean) => void} */
let onConnection = () => {};

/** @param {typeof onConnection} listener Hears each time that the back end is lost or found again. */
export function watchConnection(listener) {
  onConnection = listener;
}

export async function meetEngine() {
  Object.assign(engine, await ask("about", {}));
}

/** It ends when the back end answers, perhaps with another engine than before. */
export function reconnect() {
  return (reconnecting ??= findBackEnd().finally(() => (reconnecting = undefined)));
}

/** @type {<T>(work: () => Promise<T>) => Promise<T>} Work that the loss of the back end cuts short starts again when it is back. */
export async function despiteOutages(work) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await reconnect();
    }
  }
}

async function findBackEnd() {
  onConnection(false);
  let about;
  while (!about) {
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    about = await askBackEnd("about", {}).catch(() => undefined);
  }
  Object.assign(engine, about);
  onConnection(true);
}

/** @type {Ask} */
async function ask(name, request, options) {
  try {
    const answer = await askBackEnd(name, request, options);
    options?.signal?.throwIfAborted();
    return answer;
  } catch (error) {
    if (error instanceof Unreachable) reconnect();
    throw error;
  }
}

/** @type {(place: Place, signal?: AbortSignal) => Promise<View>} */
export const describe = (place, signal) => ask("position", place, { signal });

/**
 * The `tables` of a view that has some, with all the time that the move limits take.
 * @type {(place: Place, signal: AbortSignal) => Promise<Probe | null>}
 */
export const settleTables = (place, signal) => ask("tables", place, { signal });

/** @type {(file: Blob, options: import("damka").Calls["games"]["request"]) => Promise<ListedGame[]>} */
export async function listGames(file, options) {
  if (file.size > MAX_IMPORT_BYTES) throw new Error(t("tooLarge"));
  // A file that has gone since it was chosen fails here, where it cannot be taken for a lost server.
  return ask("games", options, { bytes: await file.arrayBuffer() });
}

/** @type {(listed: {pdn: string}) => Promise<GameTree>} */
export const readGame = ({ pdn }) => ask("read", pdn);

/** @type {(game: GameTree) => Promise<string>} */
export const writeGame = ({ variant, fen, firstMover, tags, items, result }) => ask("write", { variant, fen, firstMover, tags, items, result });

/** @type {(game: GameTree, signal: AbortSignal, onProgress: (share: number) => void) => Promise<Note[]>} */
export const review = (game, signal, onProgress) => ask("review", game, { signal, onProgress });

/**
 * Each request carries the whole game, so an engine that has died is simply asked again.
 * @type {(name: "analyze" | "play", place: Place, options: object, signal: AbortSignal, onProgress?: (soFar: Analysis) => void) => Promise<Analysis>}
 */
export async function search(name, place, options, signal, onProgress) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask(name, { ...place, options }, { signal, onProgress });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "EngineStopped")) throw error;
      if (attempt === ENGINE_ATTEMPTS) throw new Error(t("engineFailed", { cause: errorText(error) }), { cause: error });
      notify(t("engineRestarted", { cause: errorText(error) }));
    }
  }
}

/** @type {(line: Line, turn: string) => number} From 0 to 1. */
export const whitesExpected = ({ chances }, turn) => (turn === "white" ? chances.win : chances.loss) + chances.draw / 2;

/**
 * White's expected result in a position that is still in play.
 * @type {(place: Place, time: number, signal: AbortSignal) => Promise<number>}
 */
export async function assess(place, time, signal) {
  const { lines, fen } = await search("analyze", place, { time }, signal);
  return whitesExpected(lines[0], turnOf(fen));
}

// What the page asks of its back end. That holds the rules; the page only shows what it says.

import { ask as askBackEnd } from "./backend.js";
import { byId, notify } from "./dom.js";
import { Unreachable } from "./failure.js";
import { turnOf } from "./game/game.js";
import { state, update } from "./state.js";
import { errorText, t } from "./words/translate.js";

const MAX_IMPORT_BYTES = 8 << 20;
const ENGINE_ATTEMPTS = 3;
const MAX_LEVEL = 30;
const RECONNECT_MS = 500;
const SET_BY_PAGE = ["skill", "lines", "seed"];

/** @type {import("damka").About} It is filled in by `meetEngine`. */
export const engine = { name: "", known_variants: [], variants: [], variant: "", options: [] };

export const choosableOptions = () => engine.options.filter((it) => it.per_search && !SET_BY_PAGE.includes(it.name));

/** The engine's skill levels, as many of them as a list can offer. It may have none. */
export function levels() {
  const [lowest, highest] = engine.options.find(({ name }) => name === "skill")?.range ?? [1, 0];
  return [...Array(Math.min(highest, MAX_LEVEL) + 1).keys()].slice(lowest);
}

/** @type {(level: number) => number | null} */
export const nearestLevel = (level) => levels().findLast((it) => it <= level) ?? levels()[0] ?? null;

/** @type {Promise<void> | undefined} */
let reconnecting;

/** @param {boolean} connected */
function onConnection(connected) {
  update({ connected });
  byId("offline").hidden = connected;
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
  Object.assign(engine, { certificate: undefined }, about);
  onConnection(true);
}

/** @type {Ask} */
export async function ask(name, request, options) {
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

/** @type {(file: Blob, choices: {variant: string | null, encoding: string}) => Promise<ListedGame[]>} An empty choice is detected. */
export async function listGames(file, { variant, encoding }) {
  if (file.size > MAX_IMPORT_BYTES) throw new Error(t("tooLarge"));
  const options = { variant: variant || undefined, likely: state.game.variant, encoding: encoding || undefined };
  // A file that has gone since it was chosen fails here, where it cannot be taken for a lost server.
  return ask("games", options, { bytes: await file.arrayBuffer() });
}

/** @type {(listed: {pdn: string}) => Promise<GameTree>} */
export const readGame = ({ pdn }) => ask("read", pdn);

/** @type {(game: GameTree) => Promise<string>} */
export const writeGame = (game) => ask("write", game);

/**
 * Each request carries the whole game, so an engine that has died is simply asked again.
 * @type {(name: "analyze" | "play", place: Place, options: object, signal: AbortSignal, onProgress?: (soFar: Analysis) => void) => Promise<Analysis>}
 */
export async function search(name, place, options, signal, onProgress) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask(name, { ...place, options }, { signal, onProgress });
    } catch (/** @type {any} */ error) {
      if (error.code !== "EngineStopped") throw error;
      const cause = errorText(error);
      if (attempt === ENGINE_ATTEMPTS) throw new Error(t("engineFailed", { cause }), { cause: error });
      notify(t("engineRestarted", { cause }));
    }
  }
}

/** @type {(line: EngineLine, turn: string) => number} From 0 to 1. */
export const whitesExpected = ({ chances }, turn) => (turn === "white" ? chances.win : chances.loss) + chances.draw / 2;

/**
 * White's expected result in a position that is still in play.
 * @type {(place: Place, time: number, signal: AbortSignal) => Promise<number>}
 */
export async function assess(place, time, signal) {
  const { lines, fen } = await search("analyze", place, { time }, signal);
  return whitesExpected(lines[0], turnOf(fen));
}

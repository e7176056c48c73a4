// What the page asks of its back end. That holds the rules; the page only shows what it says.

import { request } from "./backend.js";
import { notify } from "./dom.js";
import { Unreachable } from "./failure.js";
import { t } from "./words/translate.js";

/**
 * @import {Colour, Ending, Note, Sheet} from "./game/game.js"
 * @typedef {(route: string, body: string | ArrayBuffer, options?: Options) => Promise<any>} Request
 * @typedef {{signal?: AbortSignal, onUpdate?: (update: any) => void}} Options
 * @typedef {{name: string, variants: string[], variant: string, levels: number, lowestLevel: number}} About
 * @typedef {{variant: string, fen: string, moves: string[]}} Place
 * @typedef {{text: string, paths: string[][], captured: string[]}} Move
 * @typedef {{outcome: string, plies: number | null, spoiled: boolean, proven: boolean}} Verdict
 * @typedef {{verdict: Verdict, moves: {text: string, verdict: Verdict}[]}} Advice
 * @typedef {{
 *   fen: string, turn: Colour, firstMover: Colour, pieces: Record<string, string>,
 *   labels: Record<string, number>, last: Move | null, legal: Move[], ending: Ending | null,
 *   book: {text: string, score: number, playable: boolean}[], tables: Advice | null
 * }} View
 * @typedef {{
 *   line: number, depth: number | null, score: number, pliesToWin: number | null,
 *   decisive: boolean, expected: number, pv: string[]
 * }} Info
 * @typedef {{
 *   place: Place, analysis?: boolean, seconds?: number, clock?: number[], skill?: number | null, lines?: number,
 *   seed?: number
 * }} Wish
 * @typedef {{variant: string, guessed: boolean, firstMover: Colour, tags: string[][], result: string, pdn: string}} Listed
 * @typedef {{message: string, text: string}} Fault
 * @typedef {{game: Listed | null, fault: Fault | null}} Entry
 */

const MAX_IMPORT_BYTES = 8 << 20;
const ENGINE_ATTEMPTS = 3;
const RECONNECT_MS = 500;

/** @type {About} It is filled in by `meetEngine`. */
export const engine = { name: "", variants: [], variant: "", levels: 0, lowestLevel: 0 };

/** @type {Promise<void> | undefined} */
let reconnecting;
/** @type {(connected: boolean) => void} */
let onConnection = () => {};

/** @param {typeof onConnection} listener Hears each time that the back end is lost or found again. */
export function watchConnection(listener) {
  onConnection = listener;
}

export async function meetEngine() {
  Object.assign(engine, await ask("about", json({})));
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
    about = await request("about", json({})).catch(() => undefined);
  }
  Object.assign(engine, about);
  onConnection(true);
}

/** @param {unknown} value Half a character, as cutting an emoji leaves, is no JSON to the back end. */
function json(value) {
  return JSON.stringify(value, (_, it) => (typeof it === "string" ? it.toWellFormed() : it));
}

/** @type {Request} */
async function ask(route, body, options) {
  try {
    const answer = await request(route, body, options);
    options?.signal?.throwIfAborted();
    return answer;
  } catch (error) {
    if (error instanceof Unreachable) reconnect();
    throw error;
  }
}

/** @type {(place: Place, signal?: AbortSignal) => Promise<View>} */
export const describe = (place, signal) => ask("position", json(place), { signal });

/**
 * The `tables` of a view that has some, with all the time that the move limits take.
 * @type {(place: Place, signal: AbortSignal) => Promise<Advice | null>}
 */
export const settleTables = (place, signal) => ask("tables", json(place), { signal });

/** @param {string} variant For `listGames`, when the user has chosen no rules and these are only likely. */
export const hintOf = (variant) => `like-${variant}`;

/** @type {(bytes: Blob, variant: string, encoding: string) => Promise<Entry[]>} `variant` is for text that names none. */
export async function listGames(bytes, variant, encoding) {
  if (bytes.size > MAX_IMPORT_BYTES) throw new Error(t("tooLarge"));
  // A file that has gone since it was chosen fails here, where it cannot be taken for a lost server.
  return ask(`games/${variant}/${encoding}`, await bytes.arrayBuffer());
}

/** @type {(listed: {pdn: string}) => Promise<Sheet>} */
export const readGame = ({ pdn }) => ask("read", json(pdn));

/** @type {(sheet: Sheet) => Promise<string>} */
export const writeGame = ({ variant, fen, tags, items, result }) => ask("write", json({ variant, fen, tags, items, result }));

/** @type {(sheet: Sheet, signal: AbortSignal, onProgress: (share: number) => void) => Promise<Note[]>} */
export async function review(sheet, signal, onProgress) {
  const answer = await ask("review", json(sheet), { signal, onUpdate: (update) => onProgress(update.progress) });
  if (answer.failure) throw new Error(answer.failure);
  return answer.notes;
}

/**
 * The engine's move. Each request carries the whole game, so an engine that has died is simply asked again.
 * @type {(wish: Wish, signal: AbortSignal, onInfo?: (info: Info) => void) => Promise<Move>}
 */
export async function think(wish, signal, onInfo) {
  for (let attempt = 1; ; attempt++) {
    const answer = await ask("think", json(wish), { signal, onUpdate: (update) => onInfo?.(update.info) });
    if (answer.move) return answer.move;
    if (attempt === ENGINE_ATTEMPTS) throw new Error(t("engineFailed", answer.failure));
    notify(t("engineRestarted", answer.failure));
  }
}

/**
 * White's expected result, from 0 to 1, in a position that is still in play.
 * @type {(place: Place, seconds: number, signal: AbortSignal) => Promise<number>}
 */
export async function assess(place, seconds, signal) {
  let expected = 0.5;
  await think({ place, seconds, analysis: true }, signal, (info) => (expected = info.expected));
  return expected;
}

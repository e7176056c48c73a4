// Reading PDN.

import { PdnReader } from "./built/damka.js";
import { Game, TEXT_READ } from "./game.js";
import { asError, asTexts, withErrors } from "./module.js";

/** @import { Variant } from "./types.js" */

/**
 * The games in PDN text, in a file's bytes or in a File. Each stands at the end of its main line.
 * @param {string | Uint8Array | ArrayBuffer | Blob} source
 * @param {object} [options]
 * @param {Variant} [options.variant] Overrides what the games say of themselves.
 * @param {string} [options.encoding] That of the bytes, which is otherwise detected.
 * @param {(error: Error) => void} [options.onError] Gets each faulty game's error, which is otherwise thrown.
 */
export async function readPdn(source, { onError, ...options } = {}) {
  const bytes = await bytesOf(source);
  const encoding = typeof source === "string" ? "utf-8" : options.encoding;
  const reader = withErrors(() => new PdnReader(bytes, JSON.stringify(asTexts({ ...options, encoding }))));
  /** @type {Game[]} */
  const games = [];
  try {
    for (let text; (text = nextGame(reader, onError)); ) games.push(gameRead(JSON.parse(text)));
    return games;
  } finally {
    reader.free();
  }
}

/** @param {string | Uint8Array | ArrayBuffer | Blob} source */
async function bytesOf(source) {
  if (typeof source === "string") return new TextEncoder().encode(source);
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  throw new TypeError("expected PDN text, a Uint8Array, an ArrayBuffer or a Blob");
}

/**
 * @param {PdnReader} reader
 * @param {(error: Error) => void} [onError]
 */
function nextGame(reader, onError) {
  for (;;) {
    try {
      return reader.nextGame();
    } catch (thrown) {
      if (!onError || thrown instanceof WebAssembly.RuntimeError) throw asError(thrown);
      onError(asError(thrown));
    }
  }
}

/** @param {{variant: Variant, start: string, history: string[], tags: string[][], text: string}} read */
function gameRead({ variant, start, history, tags, text }) {
  const game = new Game(variant, start);
  game.play(history);
  game.tags = Object.fromEntries(tags);
  game[TEXT_READ] = text;
  return game;
}

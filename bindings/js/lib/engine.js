// The engine.

import { Connection } from "./connection.js";
import { downloadData, module } from "./downloads.js";
import { checkedGame, placeOf } from "./game.js";
import { asTexts, askAtOnce, checkedOptions, movesText, requestText } from "./module.js";
import { newFlag, raise } from "./stop-flag.js";

/**
 * @import { Game } from "./game.js"
 * @import { Calls, EngineOptions, SearchOptions, Variant, Watching } from "./types.js"
 * @import { Answered, Call } from "./worker.js"
 */

/** @type {Record<string, ("network" | "book")[]>} The files of its variant that each call needs. */
const NEEDS = { position: ["book"], analyze: ["network"], play: ["network", "book"], review: ["network"] };

/** @type {FinalizationRegistry<Connection>} */
const dropped = new FinalizationRegistry((connection) => connection.inTurn(() => connection.close()));

/**
 * Damka as an opponent or an analyst, in a worker. It remembers its searches, so keep one for a whole game.
 * It does one thing at a time, and later calls wait their turn.
 */
export class Engine {
  #connection;
  /** @type {{network?: Variant, book?: Variant}} The variants whose files the worker has. */
  #loaded = {};

  /** @param {EngineOptions} [options] */
  static async create(options = {}) {
    const start = { module: await module, options: asTexts(options) };
    const connection = new Connection();
    try {
      await connection.ask({ task: "start", ...start });
    } catch (error) {
      await connection.close();
      throw error;
    }
    return new Engine(connection);
  }

  /**
   * @private
   * @param {Connection} connection
   */
  constructor(connection) {
    if (!(connection instanceof Connection)) throw new TypeError("make an engine with await Engine.create()");
    this.#connection = connection;
    dropped.register(this, connection, this);
  }

  /**
   * Searches the game's position as it is at the time of the call.
   * @param {Game} game
   * @param {SearchOptions & {lines?: number}} [options]
   */
  analyze(game, options = {}) {
    return this.#search("analyze", game, options);
  }

  /**
   * Chooses a move as in a real game, with the book, and leaves it to the caller to make. `clock` is the seconds
   * that the engine has left.
   * @param {Game} game
   * @param {SearchOptions & {clock?: number, increment?: number}} [options]
   */
  play(game, options = {}) {
    return this.#search("play", game, options);
  }

  /**
   * A note for each move of the game's main line, as `damka annotate` judges it.
   * @param {Game} game
   * @param {Watching<number>} [options] `onProgress` gets the share that is done.
   */
  async review(game, options = {}) {
    return this.ask("review", askAtOnce("read", checkedGame(game).pdn()), options);
  }

  /**
   * Makes any call by its name, with plain objects in place of a Game.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name]["request"]} [request]
   * @param {Watching<any> & {bytes?: ArrayBuffer}} [options] `bytes` is the file that `games` reads.
   * @returns {Promise<Calls[Name]["answer"]>}
   */
  async ask(name, request = {}, options = {}) {
    const { bytes = new ArrayBuffer(0), signal, onProgress } = checkedOptions(options);
    if (signal && !("aborted" in signal)) throw new TypeError("signal must be an AbortSignal, such as controller.signal");
    /** @type {Call} */
    const call = { task: "call", name, request: requestText(request), bytes: new Uint8Array(bytes) };
    const needs = NEEDS[name] ?? [];
    const variant = needs.length && askAtOnce("describe", { variant: Object(request).variant }).variant;
    return this.#connection.inTurn(async () => {
      for (const kind of needs.filter((it) => this.#loaded[it] !== variant)) {
        await this.#connection.ask({ task: kind, bytes: await downloadData(kind, variant) });
        this.#loaded[kind] = variant;
      }
      return run(this.#connection, call, onProgress, signal);
    });
  }

  /** Forgets the searches so far, so that they cannot affect the next one. */
  async newGame() {
    await this.ask("new_game");
  }

  /** Ends the worker and frees its memory. Calls that have no answer yet are rejected. */
  close() {
    dropped.unregister(this);
    return this.#connection.close();
  }

  /**
   * @param {"analyze" | "play"} name
   * @param {Game} game
   * @param {SearchOptions} options
   */
  async #search(name, game, options) {
    const { onProgress, signal, only, ...limits } = checkedOptions(options);
    const named = asTexts({ ...limits, only: only == null ? null : movesText(only) });
    return this.ask(name, { ...placeOf(game), options: named }, { onProgress, signal });
  }
}

/** @type {(connection: Connection, call: Call, onProgress?: (soFar: unknown) => void, signal?: AbortSignal) => Promise<any>} */
async function run(connection, call, onProgress, signal) {
  const flag = signal || onProgress ? newFlag() : undefined;
  const stop = () => flag && raise(flag);
  /** @type {unknown[]} */
  const callbackErrors = [];
  /** @param {string} soFar */
  const report = (soFar) => {
    try {
      onProgress?.(JSON.parse(soFar));
    } catch (error) {
      callbackErrors.push(error);
      stop();
    }
  };

  try {
    signal?.addEventListener("abort", stop);
    if (signal?.aborted) stop();
    const { answer, wasStopped } = /** @type {Answered} */ (await connection.ask({ ...call, flag }, report));
    if (callbackErrors.length > 0) throw callbackErrors[0];
    if (wasStopped && !signal?.aborted) {
      throw new Error("a search with a signal or onProgress needs blob: in the connect-src of the Content-Security-Policy");
    }
    return JSON.parse(answer);
  } finally {
    stop();
    signal?.removeEventListener("abort", stop);
  }
}

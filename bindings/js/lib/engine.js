// The engine.

import { checkedOptions, movesText, optionsText } from "./arguments.js";
import { Connection } from "./connection.js";
import { downloadData, playModule } from "./downloads.js";
import { gameText } from "./game.js";
import { newFlag, raise } from "./stop-flag.js";

/**
 * @import { Game } from "./game.js"
 * @import { Analysis, EngineOptions, SearchOptions, Variant } from "./types.js"
 * @import { Found, Search } from "./worker.js"
 */

/** @type {FinalizationRegistry<Connection>} */
const dropped = new FinalizationRegistry((connection) => connection.inTurn(() => connection.close()));

/**
 * Damka as an opponent or an analyst, in a worker. It remembers its searches, so keep one for a whole game.
 * It does one thing at a time, and later calls wait their turn.
 */
export class Engine {
  #connection;
  /**
   * The variant whose network and book the worker has.
   * @type {Variant | undefined}
   */
  #variant;

  /** @param {EngineOptions} [options] */
  static async create(options = {}) {
    const start = { module: await playModule, options: optionsText(checkedOptions(options)) };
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

  /** Forgets the searches so far, so that they cannot affect the next one. */
  async newGame() {
    await this.#connection.inTurn(() => this.#connection.ask({ task: "newGame" }));
  }

  /** Ends the worker and frees its memory. Calls that have no answer yet are rejected. */
  close() {
    dropped.unregister(this);
    return this.#connection.close();
  }

  /**
   * @param {Search["task"]} task
   * @param {Game} game
   * @param {SearchOptions} options
   * @returns {Promise<Analysis>}
   */
  async #search(task, game, options) {
    const { onProgress, signal, only, ...limits } = checkedOptions(options);
    if (signal && !("aborted" in signal)) throw new TypeError("signal must be an AbortSignal, such as controller.signal");
    const named = optionsText({ ...limits, only: only == null ? null : movesText(only) });
    const search = { task, game: gameText(game), options: named };
    const { variant } = game;
    return this.#connection.inTurn(async () => {
      if (this.#variant !== variant) {
        await this.#connection.ask({ task: "useData", ...(await downloadData(variant)) });
        this.#variant = variant;
      }
      return run(this.#connection, search, onProgress, signal);
    });
  }
}

/**
 * @param {Connection} connection
 * @param {Search} search
 * @param {SearchOptions["onProgress"]} onProgress
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<Analysis>}
 */
async function run(connection, search, onProgress, signal) {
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
    const found = /** @type {Found} */ (await connection.ask({ ...search, flag }, report));
    if (callbackErrors.length > 0) throw callbackErrors[0];
    if (found.wasStopped && !signal?.aborted) {
      throw new Error("a search with a signal or onProgress needs blob: in the connect-src of the Content-Security-Policy");
    }
    return JSON.parse(found.analysis);
  } finally {
    stop();
    signal?.removeEventListener("abort", stop);
  }
}

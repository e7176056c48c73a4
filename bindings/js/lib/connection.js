// The page's end of an engine's worker.

import { asError } from "./module.js";
import { threads } from "./node.js";

/** @import { Answered, Reply, Task } from "./worker.js" */

export class Connection {
  #worker;
  /** @type {((reply: Reply) => void) | undefined} */
  #listener;
  /** @type {Error | undefined} */
  #whyEnded;
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();

  constructor() {
    const hear = (/** @type {Reply} */ reply) => this.#listener?.(reply);
    const fail = (/** @type {unknown} */ cause) => this.#end(new Error("the engine's worker has failed", { cause }));
    if (threads) {
      // Some of Node's flags, such as --input-type, would keep the worker from starting.
      const worker = new threads.Worker(new URL(import.meta.resolve("./worker.js")), { execArgv: [] });
      this.#worker = worker.on("message", hear).on("error", fail);
    } else {
      this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      this.#worker.onmessage = (event) => hear(event.data);
      this.#worker.onerror = fail;
    }
  }

  /**
   * Runs `work` once all earlier work is over. Only such work may call `ask`.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /**
   * @param {Task} task
   * @param {(soFar: string) => void} [onProgress]
   * @returns {Promise<Answered | void>}
   */
  ask(task, onProgress) {
    return new Promise((resolve, reject) => {
      if (this.#whyEnded) throw this.#whyEnded;
      this.#worker.postMessage(task, []);
      this.#listen((reply) => {
        if ("progress" in reply) return onProgress?.(reply.progress);
        this.#listen(undefined);
        if ("error" in reply) reject(asError(reply.error));
        else resolve(reply.done);
      });
    });
  }

  close() {
    return this.#end(new Error("the engine is closed"));
  }

  /** @param {Error} why */
  async #end(why) {
    this.#whyEnded ??= why;
    this.#listener?.({ error: why });
    await this.#worker.terminate();
  }

  /**
   * An idle engine does not keep Node running.
   * @param {((reply: Reply) => void) | undefined} listener
   */
  #listen(listener) {
    this.#listener = listener;
    if (!("ref" in this.#worker)) return;
    if (listener) this.#worker.ref();
    else this.#worker.unref();
  }
}

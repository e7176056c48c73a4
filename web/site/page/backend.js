// The static site's back end: the engine as WebAssembly, in workers.

import { Refusal } from "./failure.js";
import { newFlag, raise } from "./stop-flag.js";

/**
 * @import {Request} from "./api.js"
 * @import {Question, Reply} from "./worker.js"
 */

const module = fetch(new URL("engine_bg.wasm", import.meta.url))
  .then((response) => (response.ok ? response.arrayBuffer() : Promise.reject(response.status)))
  .catch((cause) => Promise.reject(new Error("the engine cannot be downloaded", { cause })))
  .then(WebAssembly.compile);

/** Without an engine the page cannot start. markup/broken.js hears this. */
const reportLoss = () => dispatchEvent(new Event("engine-lost"));

module.catch(reportLoss);

/** A worker, which takes its requests one after another. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();

  /** @type {Request} */
  request(route, body, options) {
    const turn = this.#lastTurn.then(() => this.#ask(route, body, options));
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /** @type {Request} */
  async #ask(route, body, { signal, onUpdate } = {}) {
    /** @type {Question} */
    const question = { module: await module, route, body: await new Blob([body]).arrayBuffer() };
    signal?.throwIfAborted();
    const flag = onUpdate && newFlag();
    const stop = () => flag && raise(flag);
    signal?.addEventListener("abort", stop);
    try {
      const answer = await this.#exchange({ ...question, flag }, (update) => !signal?.aborted && onUpdate?.(update));
      return JSON.parse(answer);
    } finally {
      stop();
      signal?.removeEventListener("abort", stop);
      signal?.throwIfAborted();
    }
  }

  /** @type {(question: Question, onUpdate: (update: unknown) => void) => Promise<string>} */
  #exchange(question, onUpdate) {
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve, reject) => {
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        if ("update" in data) onUpdate(JSON.parse(data.update));
        else if ("answer" in data) resolve(data.answer);
        else reject(new Refusal(data.refusal));
      };
      // The next request gets a fresh worker.
      worker.onerror = (event) => {
        worker.terminate();
        this.#worker = undefined;
        if (document.body.ariaBusy === "true") reportLoss();
        reject(new Error("the engine has failed", { cause: event.message }));
      };
      worker.postMessage(question);
    });
  }
}

/** A worker that fails is replaced, so this back end is never lost. */
export const isAlive = async () => true;

/** A search or a review must not hold up the quick questions. */
const lanes = { quick: new Lane(), think: new Lane(), review: new Lane() };

/** @type {Request} */
export const request = (route, body, options) => lanes[route === "think" || route === "review" ? route : "quick"].request(route, body, options);

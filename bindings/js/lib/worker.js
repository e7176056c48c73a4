// Runs one engine. It answers each request with `done` or `error`, and a search first reports its `progress`.

import { Engine, initSync } from "./built/play.js";
import { threads } from "./node.js";
import { watcher } from "./stop-flag.js";

/**
 * @typedef {{task: "start", module: WebAssembly.Module, options: string}
 *   | {task: "useData", network: Uint8Array, book: Uint8Array}
 *   | {task: "newGame"}
 *   | Search} Request
 * @typedef {{task: "analyze" | "play", game: string, options: string, flag?: StopFlag}} Search
 * @typedef {{analysis: string, wasStopped: boolean}} Found
 * @typedef {{progress: string} | {done: Found | void} | {error: unknown}} Reply
 * @import { StopFlag } from "./stop-flag.js"
 */

const port = /** @type {MessagePort} */ (/** @type {unknown} */ (threads?.parentPort ?? globalThis));
/** @type {Engine} */
let engine;

port.onmessage = (/** @type {{data: Request}} */ { data }) => {
  try {
    reply({ done: perform(data) });
  } catch (error) {
    reply({ error });
  }
};

/** @param {Reply} message */
function reply(message) {
  port.postMessage(message);
}

/** @param {Request} request */
function perform(request) {
  switch (request.task) {
    case "start":
      initSync({ module: request.module });
      engine = new Engine(request.options);
      return;
    case "useData":
      return engine.useData(request.network, request.book);
    case "newGame":
      return engine.newGame();
    default:
      return search(request);
  }
}

/**
 * @param {Search} request
 * @returns {Found}
 */
function search({ task, game, options, flag }) {
  const { shouldStop, hasStopped } = watcher(flag);
  // The WebAssembly module calls these.
  const damkaSearch = { shouldStop, report: (/** @type {string} */ progress) => reply({ progress }) };
  Object.assign(globalThis, { damkaSearch });
  const analysis = engine[task](game, options);
  return { analysis, wasStopped: hasStopped() };
}

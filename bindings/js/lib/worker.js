// Runs one engine. It answers each task with `done` or `error`, and a long call first reports its `progress`.

import { Engine, initSync } from "./built/damka.js";
import { threads } from "./node.js";
import { watcher } from "./stop-flag.js";

/**
 * @typedef {{task: "start", module: WebAssembly.Module, options: Record<string, string>}
 *   | {task: "network" | "book", bytes: Uint8Array}
 *   | Call} Task
 * @typedef {{task: "call", name: string, request: string, bytes: Uint8Array, flag?: StopFlag}} Call
 * @typedef {{answer: string, wasStopped: boolean}} Answered
 * @typedef {{progress: string} | {done: Answered | void} | {error: unknown}} Reply
 * @import { StopFlag } from "./stop-flag.js"
 */

const port = /** @type {MessagePort} */ (/** @type {unknown} */ (threads?.parentPort ?? globalThis));
/** @type {Engine} */
let engine;

port.onmessage = (/** @type {{data: Task}} */ { data }) => {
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

/** @param {Task} task */
function perform(task) {
  if (task.task === "call") return answer(task);
  if (task.task !== "start") return engine[task.task](task.bytes);
  initSync({ module: task.module });
  engine = new Engine(Object.keys(task.options), Object.values(task.options));
}

/** @type {(call: Call) => Answered} */
function answer({ name, request, bytes, flag }) {
  const { shouldStop, hasStopped } = watcher(flag);
  // The WebAssembly module calls these.
  const damkaCall = { shouldStop, report: (/** @type {string} */ progress) => reply({ progress }) };
  Object.assign(globalThis, { damkaCall });
  return { answer: engine.answer(name, request, bytes), wasStopped: hasStopped() };
}

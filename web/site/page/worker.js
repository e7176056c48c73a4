// Answers the page's requests, one at a time. A search or a review first reports its updates.

import { Backend, initSync } from "./engine.js";
import { watcher } from "./stop-flag.js";

/**
 * @typedef {{module: WebAssembly.Module, route: string, body: ArrayBuffer, flag?: import("./stop-flag.js").StopFlag}} Question
 * @typedef {{update: string} | {answer: string} | {refusal: string}} Reply
 */

/** @type {Backend | undefined} */
let backend;

/** @param {Reply} message */
const reply = (message) => postMessage(message);

onmessage = (/** @type {MessageEvent<Question>} */ { data: { module, route, body, flag } }) => {
  initSync({ module });
  backend ??= new Backend();
  const { shouldStop } = watcher(flag);
  // The WebAssembly module calls these.
  const damkaRequest = { shouldStop, report: (/** @type {string} */ update) => reply({ update }) };
  Object.assign(globalThis, { damkaRequest });
  try {
    reply({ answer: backend.answer(route, new Uint8Array(body)) });
  } catch (error) {
    // After anything but a refusal, the module cannot be trusted.
    if (!(error instanceof Error) || error.constructor !== Error) throw error;
    reply({ refusal: error.message });
  }
};

// The static site's back end: the npm package, which the build puts in damka/.

import { Refusal } from "./failure.js";
import { t } from "./words/translate.js";

/** @import {Engine} from "damka" */

/** A phone may have little memory to spare. */
const SEARCH_HASH_MB = 32;

/** @type {Promise<typeof import("damka")>} The page shows that it is loading meanwhile. */
const damka = import(new URL("damka/index.js", import.meta.url).href);

/** Without an engine the page cannot start. markup/broken.js hears this. */
const reportLoss = () => dispatchEvent(new Event("engine-lost"));

damka.catch(reportLoss);

/** @type {Map<string, Promise<Engine>>} A search or a review must not hold up the quick calls, so each has an engine. */
const engines = new Map();

/** An engine that fails is replaced, so this back end is never lost. */
export const isAlive = async () => true;

/** @type {Engine["ask"]} */
export async function ask(name, request, { bytes, signal, onProgress } = {}) {
  const job = { analyze: "search", play: "search", review: "review" }[String(name)] ?? "quick";
  const engine = engines.get(job) ?? damka.then(({ Engine }) => Engine.create({ hash: job === "search" ? SEARCH_HASH_MB : 1 }));
  engines.set(job, engine);
  const watching = job === "quick" ? {} : { signal, onProgress: (/** @type {any} */ soFar) => signal?.aborted || onProgress?.(soFar) };
  try {
    return await (await engine).ask(name, request, { bytes, ...watching });
  } catch (/** @type {any} */ error) {
    if (error.translations) throw signal?.aborted ? signal.reason : new Refusal(error);
    if (engines.get(job) === engine) engines.delete(job);
    engine.then((failed) => failed.close(), () => {});
    if (document.body.ariaBusy === "true") reportLoss();
    throw new Error(t("engineLost"), { cause: error });
  }
}

// The static site's back end: the npm package, which the build puts in damka/.

import { byId } from "./dom.js";
import { Unreachable, isRefusal } from "./failure.js";
import { t } from "./words/translate.js";

/** A phone may have little memory to spare. */
const SEARCH_HASH_MB = 32;

/** @type {Promise<typeof import("damka")>} The page shows that it is loading meanwhile. */
const damka = import(new URL("damka/index.js", import.meta.url).href);

/** Without an engine the page cannot start. markup/broken.js hears this. */
const reportLoss = () => dispatchEvent(new Event("engine-lost"));

damka.catch(reportLoss);

/** @type {Map<string, Promise<import("damka").Engine>>} A search or a review must not hold up the quick calls, so each has an engine. */
const engines = new Map();

/** The network or book that could not be downloaded. Until it can, this back end counts as lost. */
let missingFile = "";
byId("offline").dataset.text = "noDownload";

/** An engine that fails is replaced. */
export const isAlive = async () => true;

/** @type {Ask} */
export async function ask(name, request, { bytes, signal, onProgress } = {}) {
  if (name === "about" && missingFile) {
    if (!(await fetch(missingFile)).ok) throw new Unreachable();
    missingFile = "";
  }
  const job = { analyze: "search", play: "search", review: "review" }[String(name)] ?? "quick";
  const hash = job === "search" ? SEARCH_HASH_MB : 1;
  const engine = engines.get(job) ?? damka.then(({ Engine }) => Engine.create({ hash }));
  engines.set(job, engine);
  const report = (/** @type {unknown} */ soFar) => signal?.aborted || onProgress?.(soFar);
  const watching = job === "quick" ? {} : { signal, onProgress: report };
  try {
    return await (await engine).ask(name, request, { bytes, ...watching });
  } catch (/** @type {any} */ error) {
    if (isRefusal(error)) throw signal?.aborted ? signal.reason : error;
    if (error.url?.match(/\.(bin|book)$/)) {
      missingFile = error.url;
      throw new Unreachable();
    }
    if (engines.get(job) === engine) engines.delete(job);
    engine.then((failed) => failed.close(), () => {});
    if (document.body.ariaBusy === "true") reportLoss();
    throw new Error(t("engineLost"), { cause: error });
  }
}

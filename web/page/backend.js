// The back end of `damka serve`, over HTTP. The static site has a file of its own in this one's place.

import { notify } from "./dom.js";
import { Unreachable } from "./failure.js";
import { errorText, t } from "./words/translate.js";

const TOO_LARGE = 413;
const PATIENCE_MS = 3000;

export const isAlive = () => ask("about", {}, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(() => true, () => false);

/** @type {Ask} */
export async function ask(name, request, { bytes, signal, onProgress } = {}) {
  const hangUp = () => Promise.reject(signal?.aborted ? signal.reason : new Unreachable());
  // Half a character, as cutting an emoji leaves, is no JSON to the server.
  const json = JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  const address = bytes ? `api/${name}/${encodeURIComponent(json)}` : `api/${name}`;
  const response = await fetch(address, { method: "POST", body: bytes ?? json, signal }).catch(hangUp);
  if (response.status === TOO_LARGE) throw new Error(t("requestTooLarge"));
  if (!response.ok || !response.body) throw new Error(await response.text().catch(hangUp));

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ; ) {
    const { done, value } = await reader.read().catch(hangUp);
    signal?.throwIfAborted();
    if (done) throw new Error(t("engineLost"));
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const reply of lines.map((line) => JSON.parse(line))) {
      if ("answer" in reply) return reply.answer;
      if ("error" in reply) throw Object.assign(new Error(), reply.error);
      if ("warning" in reply) notify(errorText(reply.warning));
      else onProgress?.(reply.progress);
    }
  }
}

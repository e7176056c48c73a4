// The back end of `damka serve`, over HTTP. The static site has a file of its own in this one's place.

import { Refusal, Unreachable } from "./failure.js";

/** @import {Request} from "./api.js" */

const BAD_REQUEST = 400;
const TOO_LARGE = 413;
const PATIENCE_MS = 3000;

export const isAlive = () => request("about", "{}", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(() => true, () => false);

/** @type {Request} */
export async function request(route, body, { signal, onUpdate } = {}) {
  const hangUp = () => Promise.reject(signal?.aborted ? signal.reason : new Unreachable());
  const options = { method: "POST", body, signal, headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${route}`, options).catch(hangUp);
  if (response.status === TOO_LARGE) throw new Error("the request is too large");
  if (response.status === BAD_REQUEST) throw new Refusal(await response.text().catch(hangUp));
  if (!response.ok) throw new Error(await response.text().catch(hangUp));
  if (!onUpdate || !response.body) return response.json().catch(hangUp);

  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ""; ; ) {
    const { done, value } = await reader.read().catch(hangUp);
    signal?.throwIfAborted();
    if (done) throw new Error("the engine has failed");
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const update of lines.map((line) => JSON.parse(line))) {
      if (!("info" in update || "progress" in update)) return update;
      onUpdate(update);
    }
  }
}

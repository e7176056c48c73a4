// The package's binary files.

import { FILES } from "./built/declarations.js";
import { files } from "./node.js";

const MODULE = new URL("./built/damka_bg.wasm", import.meta.url);

/** It is compiled once, for the page and for every worker. */
export const module = download(MODULE).then(async (blob) =>
  WebAssembly.compile(await blob.arrayBuffer()).catch((cause) => {
    throw new Error(`cannot compile ${MODULE}: ${cause.message}`, { cause });
  }),
);

/** @type {(kind: "network" | "book", variant: import("./types.js").Variant) => Promise<Uint8Array>} */
export async function downloadData(kind, variant) {
  const url = FILES[kind][variant];
  const stream = (await download(url)).stream();
  const unpacked = new Response(kind === "network" ? stream.pipeThrough(new DecompressionStream("gzip")) : stream);
  const bytes = await unpacked.arrayBuffer().catch((cause) => {
    throw new Error(`${url} is not a Damka ${kind}`, { cause });
  });
  return new Uint8Array(bytes);
}

/** @param {URL} url A failure has it as its `url`. */
async function download(url) {
  if (files) return new Blob([await files.readFile(url)]);
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.blob();
  } catch (/** @type {any} */ cause) {
    throw Object.assign(new Error(`cannot download ${url}: ${cause.message}`, { cause }), { url: url.href });
  }
}

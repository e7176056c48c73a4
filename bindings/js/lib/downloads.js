// The package's binary files. Each address is written out, so that bundlers find them.

import { files } from "./node.js";

/** @import { Variant } from "./types.js" */

const NETWORKS = {
  russian: new URL("./built/russian.bin", import.meta.url),
  brazilian: new URL("./built/brazilian.bin", import.meta.url),
  pool: new URL("./built/pool.bin", import.meta.url),
  english: new URL("./built/english.bin", import.meta.url),
};
const BOOKS = {
  russian: new URL("./built/russian.book", import.meta.url),
  brazilian: new URL("./built/brazilian.book", import.meta.url),
  pool: new URL("./built/pool.book", import.meta.url),
  english: new URL("./built/english.book", import.meta.url),
};

/** It is compiled once, for the page and for every worker. */
export const playModule = downloadModule(new URL("./built/play_bg.wasm", import.meta.url));

export function downloadReaderModule() {
  return downloadModule(new URL("./built/reader_bg.wasm", import.meta.url));
}

/** @param {Variant} variant */
export async function downloadData(variant) {
  const [network, book] = await Promise.all([downloadNetwork(variant), download(BOOKS[variant])]);
  return { network, book: new Uint8Array(await book.arrayBuffer()) };
}

/** @param {URL} url */
async function downloadModule(url) {
  return WebAssembly.compile(await (await download(url)).arrayBuffer()).catch((cause) => {
    throw new Error(`cannot compile ${url}: ${cause.message}`, { cause });
  });
}

/** @param {Variant} variant */
async function downloadNetwork(variant) {
  const packed = await download(NETWORKS[variant]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const bytes = await unpacked.arrayBuffer().catch((cause) => {
    throw new Error(`${NETWORKS[variant]} is not a Damka network`, { cause });
  });
  return new Uint8Array(bytes);
}

/** @param {URL} url */
async function download(url) {
  if (files) return new Blob([await files.readFile(url)]);
  const response = await fetch(url).catch((cause) => {
    throw new Error(`cannot download ${url}`, { cause });
  });
  if (!response.ok) throw new Error(`cannot download ${url}: status ${response.status}`);
  return response.blob();
}

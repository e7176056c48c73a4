// Fills lib/built with the WebAssembly modules, their glue, the networks and the books.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { buildModule } from "./build-module.js";

const here = import.meta.dirname;
const root = path.join(here, "../..");
const built = path.join(here, "lib/built");

rmSync(built, { recursive: true, force: true });
mkdirSync(built);

for (const [name, features] of Object.entries({ play: "", reader: "reader" })) {
  buildModule({ crate: "damka-js", features, rustFlags: ["--cfg=damka_no_data"], folder: built, name });
}

for (const variant of ["russian", "brazilian", "pool", "english"]) {
  // Servers do not compress a file of an unknown type, and some would unpack one whose name ends in .gz.
  const network = readFileSync(path.join(root, `engine/networks/${variant}.net`));
  writeFileSync(path.join(built, `${variant}.bin`), gzipSync(network, { level: 9 }));
  copyFileSync(path.join(root, `openings/books/${variant}.book`), path.join(built, `${variant}.book`));
}
copyFileSync(path.join(root, "LICENSE"), path.join(built, "LICENSE"));

// Fills lib/built with the WebAssembly modules, their glue, the networks and the books.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  "--cfg=damka_no_data",
  // The search recurses, and needs more stack than a module gets by default.
  `-Clink-arg=-zstack-size=${8 << 20}`,
];

const here = import.meta.dirname;
const root = path.join(here, "../..");
const built = path.join(here, "lib/built");

/** @type {(words: string[], env?: object) => string} */
const cargo = (words, env) =>
  execFileSync("cargo", words, {
    cwd: here,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });

rmSync(built, { recursive: true, force: true });
mkdirSync(built);

const outputs = JSON.parse(cargo(["metadata", "--no-deps", "--format-version=1"])).target_directory;
for (const [name, features] of Object.entries({ play: "", reader: "reader" })) {
  const build = ["build", "--locked", "--lib", "--profile=wasm", `--target=${TARGET}`, `--features=${features}`];
  cargo(build, { RUSTFLAGS: RUST_FLAGS.join(" ") });
  const module = path.join(outputs, TARGET, "wasm/damka_js.wasm");
  cargo(["run", "--locked", "--features=glue", "--bin=glue", module, built, name]);
}

for (const variant of ["russian", "brazilian", "pool", "english"]) {
  // Servers do not compress a file of an unknown type, and some would unpack one whose name ends in .gz.
  const network = readFileSync(path.join(root, `engine/networks/${variant}.net`));
  writeFileSync(path.join(built, `${variant}.bin`), gzipSync(network, { level: 9 }));
  copyFileSync(path.join(root, `openings/books/${variant}.book`), path.join(built, `${variant}.book`));
}
copyFileSync(path.join(root, "LICENSE"), path.join(built, "LICENSE"));

// Builds a crate as a WebAssembly module with its JavaScript glue, for the npm package and for the static site.

import { execFileSync } from "node:child_process";
import path from "node:path";

const TARGET = "wasm32-unknown-unknown";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // The search recurses, and needs more stack than a module gets by default.
  `-Clink-arg=-zstack-size=${8 << 20}`,
];

/** @type {(words: string[], env?: object) => string} */
const cargo = (words, env) =>
  execFileSync("cargo", words, {
    cwd: import.meta.dirname,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });

/** @returns {string} */
export const targetFolder = () => JSON.parse(cargo(["metadata", "--no-deps", "--format-version=1"])).target_directory;

/** @param {{crate: string, features?: string, rustFlags?: string[], folder: string, name: string}} module */
export function buildModule({ crate, features = "", rustFlags = [], folder, name }) {
  const build = ["build", "--locked", `--package=${crate}`, "--lib", "--profile=wasm", `--target=${TARGET}`, `--features=${features}`];
  cargo(build, { RUSTFLAGS: [...RUST_FLAGS, ...rustFlags].join(" ") });
  const module = path.join(targetFolder(), TARGET, `wasm/${crate.replaceAll("-", "_")}.wasm`);
  // Optimising the glue's writer takes longer than it saves.
  cargo(["run", "--locked", "--config=profile.dev.opt-level=0", "--features=glue", "--bin=glue", module, folder, name]);
}

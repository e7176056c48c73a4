// Fills lib/built with the WebAssembly module, its glue, the networks, the books and the types of the options.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // The search recurses, and needs more stack than a module gets by default.
  `-Clink-arg=-zstack-size=${8 << 20}`,
  // The networks and books are files of their own, so that a page downloads only one of each.
  "--cfg=damka_no_data",
];

const here = import.meta.dirname;
const root = path.join(here, "../..");
const built = path.join(here, "lib/built");

/** @type {(words: string[], env?: object) => string} */
const cargo = (words, env) =>
  execFileSync("cargo", words, { cwd: here, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });

/** @type {string} */
export const targetFolder = JSON.parse(cargo(["metadata", "--no-deps", "--format-version=1"])).target_directory;

rmSync(built, { recursive: true, force: true });
mkdirSync(built);
cargo(["build", "--locked", "--lib", "--profile=wasm", `--target=${TARGET}`], { RUSTFLAGS: RUST_FLAGS.join(" ") });
const compiled = path.join(targetFolder, TARGET, "wasm/damka_js.wasm");
// Optimising the glue's writer takes longer than it saves.
cargo(["run", "--locked", "--config=profile.dev.opt-level=0", "--features=glue", "--bin=glue", compiled, built, "damka"]);
copyFileSync(path.join(root, "LICENSE"), path.join(built, "LICENSE"));

const { Engine, initSync } = await import("./lib/built/damka.js");
initSync({ module: readFileSync(path.join(built, "damka_bg.wasm")) });
/** @type {import("./lib/types.js").About} */
const { variants, options } = JSON.parse(new Engine([], []).answer("about", "", new Uint8Array()));

for (const variant of variants) {
  // Servers do not compress a file of an unknown type, and some would unpack one whose name ends in .gz.
  const network = readFileSync(path.join(root, `engine/networks/${variant}.net`));
  writeFileSync(path.join(built, `${variant}.bin`), gzipSync(network, { level: 9 }));
  copyFileSync(path.join(root, `openings/books/${variant}.book`), path.join(built, `${variant}.book`));
}

// Each address is written out, so that bundlers find the files.
const addresses = (/** @type {string} */ ending) => variants.map((name) => `${name}: new URL("./${name}.${ending}", import.meta.url)`);
const properties = options.map(({ name, type, label }) => ` * @property {${type}} [${name.replaceAll("-", "_")}] ${label.en}.`);
const declarations = `/** @typedef {${variants.map((name) => `"${name}"`).join(" | ")}} Variant */
/**
 * @typedef {object} EngineOptions
${properties.join("\n")}
 */
export const FILES = { network: { ${addresses("bin")} }, book: { ${addresses("book")} } };
`;
writeFileSync(path.join(built, "declarations.js"), declarations);

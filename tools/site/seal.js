// Writes the digests of a built site's files into its offline.js: `node seal.js FOLDER`. A browser stores only a site
// whose files match them, so run it again after changing one.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";

/** The files that the page loads. Hosts may refuse any other, such as LICENSE or CNAME. */
const LOADED = /\.(js|css|wasm|bin|book|svg|png|webmanifest)$|^page\.txt$/;
const RELEASE_LINE = /^const RELEASE = .*/m;

const [site] = process.argv.slice(2);
if (!site || !statSync(path.join(site, "offline.js"), { throwIfNoEntry: false })) {
  console.error("Usage: node seal.js FOLDER, where FOLDER holds a built site");
  process.exit(2);
}

/** @type {(content: string | Buffer) => string} In the form of Subresource Integrity, which `fetch` checks. */
const digestOf = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

copyFileSync(path.join(site, "index.html"), path.join(site, "page.txt"));
const names = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((name) => LOADED.test(name) && name !== "offline.js");
const files = Object.fromEntries(names.sort().map((name) => [name.replaceAll(path.sep, "/"), digestOf(readFileSync(path.join(site, name)))]));

const worker = readFileSync(path.join(site, "offline.js"), "utf8");
const digest = digestOf(JSON.stringify(files) + worker.replace(RELEASE_LINE, ""));
writeFileSync(path.join(site, "offline.js"), worker.replace(RELEASE_LINE, `const RELEASE = ${JSON.stringify({ digest, files })};`));

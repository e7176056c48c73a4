// Builds the static site in target/site, which it replaces: web/page, with the files of web/site/page laid over it
// and those of web/site/markup put into its index.html.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";

import { buildModule, targetFolder } from "../../bindings/js/build-module.js";

const here = import.meta.dirname;
const root = path.join(here, "../..");
const site = path.join(targetFolder(), "site");

const markup = (/** @type {string} */ name) => readFileSync(path.join(root, "web/site/markup", name), "utf8");

/** @type {[RegExp, string][]} Each text goes after the first match. */
const INSERTIONS = [
  // Before the style sheets, whose loss it must hear of.
  [/<\/title>\s*/, `<script>\n${markup("broken.js")}</script>\n${markup("head.html")}`],
  // The page replaces this once it knows its language.
  [/<p id="loading"[^>]*>/, 'Loading… · <span lang="ru">Загрузка…</span>'],
  [/<p id="loading".*?<\/p>\s*/, markup("broken.html")],
  [/<div class="notices"[^>]*>\s*/, markup("notices.html")],
];

/** @type {(page: string, insertion: [RegExp, string]) => string} */
function insert(page, [place, text]) {
  if (!place.test(page)) throw new Error(`index.html has nothing that matches ${place}`);
  return page.replace(place, (found) => found + text);
}

rmSync(site, { recursive: true, force: true });
for (const layer of ["web/page", "web/site/page"]) cpSync(path.join(root, layer), site, { recursive: true });
for (const file of ["LICENSE", "bindings/js/lib/stop-flag.js"]) copyFileSync(path.join(root, file), path.join(site, path.basename(file)));
buildModule({ crate: "damka-site", folder: site, name: "engine" });
const index = path.join(site, "index.html");
writeFileSync(index, INSERTIONS.reduce(insert, readFileSync(index, "utf8")));
execFileSync(process.execPath, [path.join(here, "seal.js"), site], { stdio: "inherit" });
console.log(site);

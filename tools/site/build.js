// Builds the static site in target/site, which it replaces: web/page, with the files of web/site/page laid over it, those
// of web/site/markup put into its index.html, and the npm package in damka/.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";

// Importing this builds the package.
import { targetFolder } from "../../bindings/js/build.js";

const here = import.meta.dirname;
const root = path.join(here, "../..");
const site = path.join(targetFolder, "site");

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
for (const [from, to] of [["web/page", ""], ["web/site/page", ""], ["bindings/js/lib", "damka"]]) {
  cpSync(path.join(root, from), path.join(site, to), { recursive: true, filter: (file) => !file.endsWith(".d.ts") });
}
copyFileSync(path.join(root, "LICENSE"), path.join(site, "LICENSE"));
const texts = execFileSync("cargo", ["run", "--locked", "--package=damka-words", "--example=page_texts"], { cwd: root });
writeFileSync(path.join(site, "words/texts.js"), texts);
const index = path.join(site, "index.html");
writeFileSync(index, INSERTIONS.reduce(insert, readFileSync(index, "utf8")));
execFileSync(process.execPath, [path.join(here, "seal.js"), site], { stdio: "inherit" });
console.log(site);

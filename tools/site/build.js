// Builds the static site in target/site, which it replaces: the page of tools/web, with the files of page/ laid over it.

import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

import { buildModule, targetFolder } from "../../bindings/js/build-module.js";

const APP_TAGS = `<link rel="manifest" href="app.webmanifest">
<link rel="apple-touch-icon" href="icon.png">
`;

const root = path.join(import.meta.dirname, "../..");
const site = path.join(targetFolder(), "site");

/** @type {(name: string, change: (text: string) => string) => void} */
function rewrite(name, change) {
  writeFileSync(path.join(site, name), change(readFileSync(path.join(site, name), "utf8")));
}

rmSync(site, { recursive: true, force: true });
for (const layer of ["tools/web/page", "tools/site/page"]) cpSync(path.join(root, layer), site, { recursive: true });
for (const file of ["LICENSE", "bindings/js/lib/stop-flag.js"]) copyFileSync(path.join(root, file), path.join(site, path.basename(file)));
buildModule({ crate: "damka-site", folder: site, name: "engine" });
rewrite("index.html", (page) => page.replace("<script", `${APP_TAGS}<script`));

const isServed = (/** @type {string} */ name) => statSync(path.join(site, name)).isFile() && !name.endsWith(".d.ts");
const files = readdirSync(site, { recursive: true, encoding: "utf8" }).filter(isServed).sort();
const digest = files.reduce((hash, name) => hash.update(readFileSync(path.join(site, name))), createHash("sha256")).digest("hex");
const release = { digest, files: files.map((name) => name.replaceAll(path.sep, "/")) };
rewrite("offline.js", (script) => script.replace(/^const RELEASE = .*/m, `const RELEASE = ${JSON.stringify(release)};`));
console.log(site);

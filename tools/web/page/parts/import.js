// Takes in a FEN, moves or PDN, from the box, a file or a link. Each becomes a game of its own.

import { engine, listGames } from "../api.js";
import { byId, dialog, field, onceAClick, setOptions } from "../dom.js";
import { newId } from "../game/game.js";
import { state } from "../state.js";
import { addFile } from "../store/games.js";
import { errorText } from "../words/errors.js";
import { t } from "../words/translate.js";
import { openEntry } from "./entry.js";
import { showLibrary } from "./library.js";
import { parseLink } from "./link.js";

const VARIANTS = ["russian", "brazilian", "pool", "english"];

/** @type {(bytes: Blob, name: string, variant: string, encoding: string) => Promise<void>} */
async function importGames(bytes, name, variant, encoding) {
  const entries = await listGames(bytes, variant, encoding);
  if (entries.length === 1) return openEntry(entries[0], newId());
  const fileId = newId();
  await addFile({ id: fileId, name, changed: Date.now(), entries });
  await showLibrary(fileId);
}

/** @type {(bytes: Blob, name: string, encoding: string) => Promise<void>} */
async function importFromDialog(bytes, name, encoding) {
  byId("import-error").textContent = "";
  try {
    await importGames(bytes, name, field("import-variant").value, encoding);
    dialog("import-dialog").close();
  } catch (error) {
    byId("import-error").textContent = errorText(error);
  }
}

function askForGames() {
  setOptions("import-variant", VARIANTS.map((name) => [name, t(name)]), state.game.variant);
  byId("import-error").textContent = "";
  dialog("library-dialog").close();
  dialog("import-dialog").showModal();
  field("import-text").select();
}

/** Opens what the page's address holds, and takes it out, so that a reload does not open it again. */
export async function openLink() {
  const { hash, pathname } = location;
  if (!hash) return;
  history.replaceState(null, "", pathname);
  const link = parseLink(hash);
  if (link) await importGames(new Blob([link.text]), t("pasted"), link.variant ?? engine.variant, "utf-8");
}

byId("import").onclick = byId("library-import").onclick = askForGames;
byId("load").onclick = onceAClick(() => importFromDialog(new Blob([field("import-text").value]), t("pasted"), "utf-8"));

byId("file").onchange = async () => {
  const file = field("file").files?.[0];
  if (file) await importFromDialog(file, file.name, field("encoding").value);
  // Otherwise the same file could not be chosen again.
  field("file").value = "";
};

// Takes in a FEN, moves or PDN, from the box, a file or a link. Each becomes a game of its own.

import { despiteOutages, engine, listGames, readGame } from "../api.js";
import { byId, clearError, dialog, field, onceAClick, setOptions, showingErrorsIn, variantOptions } from "../dom.js";
import { newId } from "../game/game.js";
import { state, watch } from "../state.js";
import { addFile } from "../store/games.js";
import { errorText, t } from "../words/translate.js";
import { openListed, openLinked } from "./listed.js";
import { showLibrary } from "./library.js";
import { isExported, parseLink, pastedLink } from "./link.js";

const ERROR = "import-error";

/** @type {(entries: ListedGame[], name: string) => Promise<void>} */
async function importList(entries, name) {
  const fileId = newId();
  await addFile({ id: fileId, name, changed: Date.now(), entries });
  await showLibrary(fileId);
}

/** @type {(bytes: Blob, name: string, encoding: string) => Promise<void>} */
async function importGames(bytes, name, encoding) {
  const entries = await listGames(bytes, { variant: field("import-variant").value, encoding });
  return entries.length === 1 ? openListed(entries[0]) : importList(entries, name);
}

/** @param {import("./link.js").Link} link */
async function importLink({ variant, text, mayBeCut }) {
  const entries = await listGames(new Blob([text]), { variant, encoding: "utf-8" });
  if (entries.length !== 1) return importList(entries, t("pasted"));
  const [{ fault }] = entries;
  // A board's link is a stored game, which opens whole even if Import would refuse its tags.
  const stored = fault && isExported(text) && (await readGame({ pdn: text }).catch(() => null));
  if (!stored) return openLinked(entries[0], mayBeCut ? [t("mayBeCut")] : []);
  const game = { ...stored, guessed: false, pdn: text };
  return openLinked({ game, fault: null }, [t("asLinked", { cause: errorText(fault) })]);
}

/** @param {string} text */
async function importPasted(text) {
  const link = pastedLink(text);
  return link ? importLink(link) : importGames(new Blob([text]), t("pasted"), "utf-8");
}

/** @param {() => Promise<void>} work The dialog stays open if it fails. */
const fromDialog = (work) => showingErrorsIn(ERROR, () => work().then(() => dialog("import-dialog").close()));

function askForGames() {
  setOptions("import-variant", [["", t("detect")], ...variantOptions(engine.known_variants)], "");
  clearError(ERROR);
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
  if (link) await despiteOutages(() => importLink(link));
}

byId("import").onclick = byId("library-import").onclick = askForGames;
byId("load").onclick = onceAClick(() => fromDialog(() => importPasted(field("import-text").value)));
byId("import-dialog").oninput = () => clearError(ERROR);
watch(() => [state.connected], () => state.connected && clearError(ERROR));

byId("file").onchange = async () => {
  const file = field("file").files?.[0];
  if (file) await fromDialog(() => importGames(file, file.name, field("encoding").value));
  // Otherwise the same file could not be chosen again.
  field("file").value = "";
};

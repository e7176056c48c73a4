// The list of the stored games, or of the games of an imported file.

import { button, byId, clearError, confirm, dialog, download, field, html, isConfirmed, setOptions, showingErrorsIn } from "../dom.js";
import { isRefusal } from "../failure.js";
import { TITLE_TAG, setTag } from "../game/game.js";
import { change, openLatest } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { allFiles, allGames, asEdit, deleteFile, deleteGame, loadGame, onChangeElsewhere } from "../store/games.js";
import { titleOf } from "../words/heading.js";
import { errorText, t } from "../words/translate.js";
import { listedRow, searchable, storedRow } from "./rows.js";

/** @import {Row} from "./rows.js" */

/** So many rows are added to the page at a time. */
const BATCH = 200;
const ERROR = "library-error";

/** @type {Row[]} */
let rows = [];
/** The list is redrawn only if this has changed, since a running clock stores its game every second. */
let listedContent = "";

/** @param {() => Promise<unknown>} work */
const showingErrors = (work) => () => showingErrorsIn(ERROR, work);

/** @param {Row} row */
async function remove({ id, title }) {
  if (!(await confirm(t("confirmDelete", { name: title }), t("delete")))) return;
  await deleteGame(id);
  if (id === state.gameId) await openLatest();
  await loadRows();
}

/** @param {Row} row */
async function rename({ id }) {
  const { game } = (await loadGame(id)) ?? {};
  field("name").value = game ? titleOf(game) : "";
  if (!(await isConfirmed("name-dialog"))) return;
  const title = field("name").value.trim();
  const shownId = id === state.gameId ? state.nodeId : 0;
  await change(id, asEdit((stored) => setTag(stored, TITLE_TAG, title), shownId));
  await loadRows();
}

/** @param {Row[]} some */
async function save(some) {
  const games = [];
  const faults = [];
  for (const row of some) {
    try {
      games.push(await row.pdn());
    } catch (error) {
      if (!isRefusal(error)) throw error;
      faults.push(`${row.title}: ${errorText(error)}`);
    }
  }
  byId(ERROR).textContent = faults.join("; ");
  if (games.some(Boolean)) download(some.length === 1 ? "game.pdn" : "games.pdn", games.filter(Boolean).join("\n"));
}

/** @type {(row: Row) => HTMLElement[]} */
function signButtons(row) {
  /** @type {[string, string, () => Promise<unknown>][]} */
  const actions = [["✎", "rename", () => rename(row)], ["↓", "save", () => save([row])], ["×", "delete", () => remove(row)]];
  return actions.map(([sign, key, work]) =>
    Object.assign(button(showingErrors(work), sign), { id: `${key}-${row.id}`, title: t(key), ariaLabel: t(key) }),
  );
}

/** @param {Row} row */
function rowElement(row) {
  const open = button(
    showingErrors(() => row.open().then(() => dialog("library-dialog").close())),
    html("b", {}, row.title),
    html("span", { class: "result" }, row.result),
    html("small", {}, row.details.join(" · ")),
    row.fault ? html("small", { class: "fault" }, row.fault) : "",
  );
  Object.assign(open, { id: `open-${row.id}`, className: "open" });
  return html("li", { "aria-current": String(row.id === state.gameId) }, open, ...(row.isStored ? signButtons(row) : []));
}

function foundRows() {
  const wanted = searchable(field("search").value).split(/\s+/);
  return rows.filter(({ words }) => wanted.every((word) => words.includes(word)));
}

/** @param {number} [count] How many to show at first. */
function showRows(count = BATCH) {
  const found = foundRows();
  const list = byId("games");
  list.replaceChildren(...found.slice(0, count).map(rowElement));
  byId("show-more").hidden = count >= found.length;
  byId("found").textContent = t("found", { count: found.length });
  byId("show-more").onclick = () => showRows(count + BATCH);
  field("save-all").disabled = found.length === 0;
  byId("save-all").onclick = showingErrors(() => save(found));
}

async function loadRows() {
  const files = await allFiles();
  const file = files.find(({ id }) => id === state.fileId);
  rows = file ? file.entries.map((entry, place) => listedRow(entry, place, file.id)) : (await allGames()).map(storedRow);
  const fileOptions = files.map(({ id, name, entries }) => [id, `${name} (${entries.length})`]);
  const content = JSON.stringify([rows, fileOptions, state.fileId, state.gameId]);
  if (content === listedContent) return;
  listedContent = content;
  setOptions("list", [["", t("myGames")], ...fileOptions], state.fileId);
  byId("delete-file").hidden = !file;
  byId("delete-file").onclick = showingErrors(async () => {
    if (!file || !(await confirm(t("confirmDeleteFile", { name: file.name }), t("delete")))) return;
    await deleteFile(file.id);
    await loadRows();
  });
  showRows(Math.max(BATCH, byId("games").childElementCount));
}

/** @param {string} [fileId] The list to show in place of the last one. */
export async function showLibrary(fileId = state.fileId) {
  update({ fileId });
  clearError(ERROR);
  await loadRows();
  // A search is kept only to go through what it found. Otherwise it would hide a game that has come since.
  if (!foundRows().some(({ id }) => id === state.gameId)) field("search").value = "";
  showRows();
  if (!dialog("library-dialog").open) dialog("library-dialog").showModal();
}

byId("library").onclick = () => showLibrary();
byId("list").onchange = showingErrors(() => showLibrary(field("list").value));
byId("search").oninput = () => {
  clearError(ERROR);
  showRows();
};

const refresh = () => dialog("library-dialog").open && loadRows();
onChangeElsewhere(refresh);
watch(() => [state.reviewing], refresh);

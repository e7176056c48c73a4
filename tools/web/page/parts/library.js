// The list of the stored games, or of the games of an imported file.

import { writeGame } from "../api.js";
import { button, byId, confirm, dialog, download, field, html, setOptions } from "../dom.js";
import { Refusal } from "../failure.js";
import { isLive } from "../game/contest.js";
import { withFault, withReview } from "../game/export.js";
import { isStep } from "../game/game.js";
import { openGame, reloadGame } from "../open-game.js";
import { state, update } from "../state.js";
import { allFiles, allGames, deleteFile, deleteGame, loadGame } from "../store/games.js";
import { errorText } from "../words/errors.js";
import { occasionOf, pdnDate, playersOf, resultOf } from "../words/heading.js";
import { t } from "../words/translate.js";
import { openEntry } from "./entry.js";

/**
 * @import {Entry} from "../api.js"
 * @import {Game} from "../game/game.js"
 * @typedef {{
 *   id: string, title: string, result: string, details: string[], fault?: string, words: string,
 *   open: () => Promise<unknown>, pdn: () => Promise<string>, isStored: boolean
 * }} Row
 */

/** So many rows are added to the page at a time. */
const BATCH = 200;

/** @type {Row[]} */
let rows = [];

/** @param {string} text */
const searchable = (text) => text.toLowerCase().normalize("NFD").replace(/\p{Mark}/gu, "");

/** @param {Game} game */
const pdnOf = (game) => writeGame(withFault(withReview(game, state.language)));

/** @type {(game: Game) => Row} */
function storedRow(game) {
  const moves = Math.ceil(game.items.filter(isStep).length / 2);
  const isReviewed = Object.keys(game.review).length > 0;
  const title = playersOf(game) || t("untitled");
  const occasion = occasionOf(game);
  const when = occasion.length ? occasion : [pdnDate(new Date(game.changed))];
  const details = [t(game.variant), ...when, t("moveCount", moves), ...(isReviewed ? [t("reviewed")] : [])];
  const flipped = game.contest ? game.contest.human === "black" : state.flipped;
  return {
    id: game.id,
    title,
    result: resultOf(game),
    details,
    words: searchable([title, game.result, ...details, ...game.tags.map(([, value]) => value)].join(" ")),
    open: () => openGame(game.id, { mode: isLive(game) ? "play" : "analyse", flipped }),
    pdn: () => pdnOf(game),
    isStored: true,
  };
}

/** @type {(entry: Entry, place: number, fileId: string) => Row} */
function entryRow(entry, place, fileId) {
  const { game, fault } = entry;
  const id = `${fileId}/${place}`;
  const players = game && playersOf(game);
  const title = players ? `${place + 1}. ${players}` : t("gameNumber", place + 1);
  const details = game ? [t(game.variant), ...occasionOf(game)] : [];
  return {
    id,
    title,
    result: game ? resultOf(game) : "",
    details,
    fault: fault ? errorText(fault.message) : undefined,
    words: searchable([title, game?.result, ...details, ...(game?.tags.map(([, value]) => value) ?? [fault?.text])].join(" ")),
    open: () => openEntry(entry, id, fileId),
    pdn: async () => {
      const opened = await loadGame(id);
      return opened ? pdnOf(opened.game) : fault ? `${fault.text}\n` : (game?.pdn ?? "");
    },
    isStored: false,
  };
}

/** @type {(work: () => Promise<unknown>) => () => Promise<unknown>} The page's own notice would be behind the dialog. */
const showingErrors = (work) => () => work().catch((error) => (byId("library-error").textContent = errorText(error)));

/** @param {Row} row */
async function remove({ id, title }) {
  if (!(await confirm(t("confirmDelete", title), t("delete")))) return;
  await deleteGame(id);
  await reloadGame();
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
      if (!(error instanceof Refusal)) throw error;
      faults.push(`${row.title}: ${errorText(error)}`);
    }
  }
  byId("library-error").textContent = faults.join("; ");
  if (games.length) download(some.length === 1 ? "game.pdn" : "games.pdn", games.join("\n"));
}

/** @type {(sign: string, label: string, work: () => Promise<unknown>) => HTMLElement} */
const signButton = (sign, label, work) => Object.assign(button(showingErrors(work), sign), { title: label, ariaLabel: label });

/** @param {Row} row */
function rowElement(row) {
  const open = button(
    showingErrors(() => row.open().then(() => dialog("library-dialog").close())),
    html("b", {}, row.title),
    html("span", { class: "result" }, row.result),
    html("small", {}, row.details.join(" · ")),
    row.fault ? html("small", { class: "fault" }, row.fault) : "",
  );
  open.className = "open";
  const own = row.isStored ? [signButton("↓", t("save"), () => save([row])), signButton("×", t("delete"), () => remove(row))] : [];
  return html("li", { "aria-current": String(row.id === state.gameId) }, open, ...own);
}

function showRows() {
  const wanted = searchable(field("search").value).split(/\s+/);
  const found = rows.filter(({ words }) => wanted.every((word) => words.includes(word)));
  const list = byId("games");
  const showMore = () => {
    const shown = list.childElementCount;
    list.append(...found.slice(shown, shown + BATCH).map(rowElement));
    byId("show-more").hidden = list.childElementCount === found.length;
  };
  list.replaceChildren();
  showMore();
  byId("found").textContent = t("found", found.length);
  byId("show-more").onclick = showMore;
  field("save-all").disabled = found.length === 0;
  byId("save-all").onclick = showingErrors(() => save(found));
}

async function loadRows() {
  const files = await allFiles();
  const file = files.find(({ id }) => id === state.fileId);
  rows = file ? file.entries.map((entry, place) => entryRow(entry, place, file.id)) : (await allGames()).map(storedRow);
  /** @type {[string, string][]} */
  const fileOptions = files.map(({ id, name, entries }) => [id, `${name} (${entries.length})`]);
  setOptions("list", [["", t("myGames")], ...fileOptions], state.fileId);
  byId("library-error").textContent = "";
  byId("delete-file").hidden = !file;
  byId("delete-file").onclick = showingErrors(async () => {
    if (file && (await confirm(t("confirmDeleteFile", file.name), t("delete")))) await deleteFile(file.id).then(loadRows);
  });
  showRows();
}

/** @param {string} [fileId] The list to show in place of the last one. */
export async function showLibrary(fileId = state.fileId) {
  if (fileId !== state.fileId) field("search").value = "";
  update({ fileId });
  await loadRows();
  if (!dialog("library-dialog").open) dialog("library-dialog").showModal();
}

byId("library").onclick = () => showLibrary();
byId("list").onchange = showingErrors(() => showLibrary(field("list").value));
byId("search").oninput = showRows;

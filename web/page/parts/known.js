// What the book and the endgame tables know of the position.

import { ask } from "../api.js";
import { button, byId, html } from "../dom.js";
import { shownPlace } from "../open-game.js";
import { state, watch } from "../state.js";
import { t } from "../words/translate.js";
import { follow, signed } from "./suggestion.js";

/** @type {WeakMap<View, View["tables"]>} The tables' last word, where a view has left something unsettled. */
const settled = new WeakMap();

/** @param {TableResult} verdict */
const movesToEnd = ({ plies }) => Math.ceil((plies ?? 0) / 2);

/** @param {TableResult} verdict */
const outcomeUnderLimits = ({ result, spoiled }) => (spoiled ? "draw" : result);

/** @type {(text: string, verdict: TableResult, isFinal: boolean) => string} */
function underLimits(text, { spoiled, proven }, isFinal) {
  if (spoiled) return t("spoiled");
  return proven ? text : t(isFinal ? "unsettled" : "settling", { text });
}

/** @type {(move: string, remark: string, good: boolean) => HTMLElement} */
function choice(move, remark, good) {
  const made = button(follow(move), remark ? `${move} (${remark})` : move);
  made.classList.toggle("good", good);
  return made;
}

/** @param {View} view */
function bookRows({ book, turn }) {
  const moves = book.map((it) => choice(it.text, signed(turn === "white" ? it.score : -it.score), it.playable));
  return moves.length ? [html("p", {}, html("b", {}, t("book")), ...moves)] : [];
}

/** @param {View} view A row for each result, where each move has its distance. */
function tableRows(view) {
  const tables = settled.get(view) ?? view.tables;
  if (!tables) return [];
  const isFinal = settled.has(view);
  const whole = underLimits(t(tables.result, { moves: movesToEnd(tables) }).toLowerCase(), tables, isFinal);
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  for (const verdict of tables.moves) {
    const label = underLimits(t(`to-${verdict.result}`), verdict, isFinal);
    const outcome = outcomeUnderLimits(verdict);
    const isGood = verdict.proven && outcome === outcomeUnderLimits(tables);
    const row = rows.get(label) ?? html("p", {}, `${label}:`);
    row.append(choice(verdict.move, outcome === "draw" ? "" : String(movesToEnd(verdict)), isGood));
    rows.set(label, row);
  }
  return [html("p", {}, html("b", {}, `${t("tables")}: ${t(view.turn)}, ${whole}`)), ...rows.values()];
}

function showKnown() {
  const { view, connected } = state;
  // The last position's moves hold their place until the answer comes, but cannot be chosen.
  byId("known").inert = !view || !connected;
  if (view) byId("known").replaceChildren(...bookRows(view), ...tableRows(view));
  else if (!connected) byId("known").replaceChildren();
}

/** @param {AbortSignal} signal It asks again, with all the time that the move limits take. */
async function settle(signal) {
  const { view, mode, connected } = state;
  if (!view?.tables || settled.has(view) || mode !== "analyse" || !connected) return;
  if ([view.tables, ...view.tables.moves].every(({ proven }) => proven)) return;
  settled.set(view, await ask("tables", shownPlace(), { signal }));
  showKnown();
}

watch(() => [state.view, state.language, state.connected], showKnown);
watch(() => [state.view, state.mode, state.connected], settle);

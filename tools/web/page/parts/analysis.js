// The engine's lines, the evaluation bar, and what the book and the endgame tables know.

import { engine, think } from "../api.js";
import { button, byId, field, html, onceAClick } from "../dom.js";
import { whitesPoints } from "../game/game.js";
import { reviewedValue } from "../game/tree.js";
import { moveTrier, shownPlace } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { t } from "../words/translate.js";
import { showArrows } from "./board.js";

/** @import {Info, Verdict, View} from "../api.js" */

const SECONDS = 60;
const LINES = 3;

/** @param {number} men */
const signed = (men) => `${men < 0 ? "−" : "+"}${Math.abs(men).toFixed(2)}`;

/** @param {Info} info A forced result counts moves, as players do. */
function scoreText({ score, pliesToWin, decisive }) {
  const sign = score < 0 ? "−" : "+";
  if (pliesToWin !== null) return `${sign}#${Math.ceil(Math.abs(pliesToWin) / 2)}`;
  return decisive ? `${sign}∞` : signed(score);
}

/** @param {Verdict} verdict */
function verdictText({ outcome, plies, spoiled, proven }) {
  if (spoiled) return t("spoiled");
  const text = t(outcome, Math.ceil((plies ?? 0) / 2)).toLowerCase();
  return proven ? text : t("unsettled", text);
}

/** @param {string} move */
function follow(move) {
  const tryMove = moveTrier();
  return onceAClick(() => tryMove(move));
}

/** @type {(text: string, remark: string, good: boolean) => HTMLElement} */
function choice(text, remark, good) {
  const made = button(follow(text), `${text} (${remark})`);
  made.classList.toggle("good", good);
  return made;
}

/** @param {View} view */
function showKnown({ book, tables, turn }) {
  const known = byId("known");
  known.replaceChildren();
  if (book.length) {
    const moves = book.map((it) => choice(it.text, signed(turn === "white" ? it.score : -it.score), it.playable));
    known.append(html("b", {}, t("book")), ...moves);
  }
  if (tables) {
    const moves = tables.moves.map((it) => choice(it.text, verdictText(it.verdict), it.verdict.outcome === tables.verdict.outcome));
    known.append(html("div", {}, html("b", {}, `${t("tables")}: ${t(turn)}, ${verdictText(tables.verdict)}`)), ...moves);
  }
}

/** @param {number | undefined} expected White's. Without it the bar is greyed out. */
function showBar(expected) {
  byId("bar").classList.toggle("unknown", expected === undefined);
  if (expected !== undefined) byId("bar-white").style.height = `${expected * 100}%`;
}

/** @type {Info[]} */
let lines = [];

/** @param {string | undefined} text */
const legalMove = (text) => state.view?.legal.find((move) => move.text === text);

function showLines() {
  const [best] = lines;
  byId("score").textContent = best ? scoreText(best) : "–";
  byId("engine-state").textContent = best?.depth ? t("depth", engine.name, best.depth) : engine.name;
  // The rows stay in place from one update to the next, so that they can be clicked.
  for (const [place, row] of [...byId("lines").children].entries()) {
    const line = lines[place];
    const move = legalMove(line?.pv[0]);
    row.replaceChildren(...(line ? [html("b", {}, scoreText(line)), line.pv.join(" ")] : []));
    Object.assign(row, { disabled: !move, onclick: move ? follow(move.text) : null });
  }
  if (state.mode === "analyse") showArrows(lines.map((line) => legalMove(line.pv[0])));
}

function showEvaluation() {
  const { view, game, node, trial } = state;
  showBar(trial ? undefined : view?.ending ? whitesPoints(view.ending) : (lines[0]?.expected ?? reviewedValue(game, node)));
  showLines();
}

/** A review needs the processor, and a try at a mistake would be given away. */
const isWanted = () => state.mode === "analyse" && state.engineOn && state.connected && !state.reviewing && !state.trial;

/** @param {AbortSignal} signal */
async function analyse(signal) {
  lines = [];
  showEvaluation();
  if (!isWanted() || !state.view || state.view.ending) return;
  await think({ place: shownPlace(), analysis: true, lines: LINES, seconds: SECONDS }, signal, (info) => {
    if (info.line >= 1 && info.line <= LINES) lines[info.line - 1] = info;
    showEvaluation();
  });
}

function showCard() {
  field("engine-on").checked = state.engineOn;
  byId("engine-card").hidden = state.trial !== null;
  byId("lines").hidden = !state.engineOn;
  byId("bar").classList.toggle("flipped", state.flipped);
  // The last position's moves hold their place until the answer comes, but cannot be chosen.
  byId("known").inert = !state.view || !state.connected;
  if (state.view) showKnown(state.view);
  showEvaluation();
}

byId("lines").append(...Array.from({ length: LINES }, () => html("button")));
byId("engine-on").onchange = () => update({ engineOn: field("engine-on").checked });

watch(() => [state.view, isWanted()], analyse);
watch(() => [state.view, state.engineOn, state.trial, state.flipped, state.language, state.connected, state.reviewing], showCard);

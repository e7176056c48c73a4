// The engine's lines and the evaluation bar.

import { engine, think } from "../api.js";
import { byId, field, html } from "../dom.js";
import { whitesPoints } from "../game/game.js";
import { reviewedValue } from "../game/tree.js";
import { shownPlace } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { t } from "../words/translate.js";
import { showArrows } from "./board.js";
import { follow, signed } from "./suggestion.js";

/** @import {Info} from "../api.js" */

const SECONDS = 60;
const LINES = 3;

/** @param {Info} info A forced result counts moves, as players do. */
function scoreText({ score, pliesToWin, decisive }) {
  const sign = score < 0 ? "−" : "+";
  if (pliesToWin !== null) return `${sign}#${Math.ceil(Math.abs(pliesToWin) / 2)}`;
  return decisive ? `${sign}∞` : signed(score);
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
    Object.assign(row, { disabled: !move, ariaHidden: String(!line), onclick: move ? follow(move.text) : null });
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
  showEvaluation();
}

byId("lines").append(...Array.from({ length: LINES }, () => html("button")));
byId("engine-on").onchange = () => update({ engineOn: field("engine-on").checked });

watch(() => [state.view, isWanted()], analyse);
watch(() => [state.view, state.engineOn, state.trial, state.flipped, state.language, state.connected, state.reviewing], showCard);

// The engine's lines and the evaluation bar.

import { engine, search, whitesExpected } from "../api.js";
import { byId, field, html } from "../dom.js";
import { whitesPoints } from "../game/game.js";
import { reviewedValue } from "../game/tree.js";
import { shownPlace } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { t } from "../words/translate.js";
import { showArrows } from "./board.js";
import { provedText, showProved } from "./proved.js";
import { follow, signed } from "./suggestion.js";

const SECONDS = 60;
const LINES = 3;
const SHOWN_PLIES = 12;
/** A score of this many men is a win by the endgame tables or a certificate. */
const DECISIVE_SCORE = 60;

/** @param {EngineLine} line Its score is shown for White. A forced result counts moves, as players do. */
function scoreText({ score: forMover, plies_to_win: pliesToWin }) {
  const score = state.view?.turn === "black" ? -forMover : forMover;
  const sign = score < 0 ? "−" : "+";
  if (pliesToWin !== null) return `${sign}#${Math.ceil(Math.abs(pliesToWin) / 2)}`;
  return Math.abs(score) >= DECISIVE_SCORE ? `${sign}∞` : signed(score);
}

/** @param {number | undefined} expected White's. Without it the bar is greyed out. */
function showBar(expected) {
  byId("bar").classList.toggle("unknown", expected === undefined);
  if (expected !== undefined) byId("bar-white").style.height = `${expected * 100}%`;
}

/** @type {EngineLine[]} */
let lines = [];
let depth = 0;
/** @type {Analysis["proved"]} */
let proved;

/** @param {string | undefined} text */
const legalMove = (text) => state.view?.legal.find((move) => move.text === text);

function showLines() {
  const [best] = lines;
  byId("score").textContent = best ? scoreText(best) : "–";
  byId("engine-state").textContent = best && depth ? t("depth", { name: engine.name, depth }) : engine.name;
  // The rows stay in place from one update to the next, so that they can be clicked.
  for (const [place, row] of [...byId("lines").children].entries()) {
    const line = lines[place];
    const move = legalMove(line?.pv[0]);
    const mark = line?.proved ? [html("em", {}, provedText(line.proved))] : [];
    row.replaceChildren(...(line ? [html("b", {}, scoreText(line)), ...mark, line.pv.slice(0, SHOWN_PLIES).join(" ")] : []));
    Object.assign(row, { disabled: !move, ariaHidden: String(!line), onclick: move ? follow(move.text) : null });
  }
  if (state.mode === "analyse") showArrows(lines.map((line) => legalMove(line.pv[0])));
}

function showEvaluation() {
  const { view, game, node, trial } = state;
  const expected = view && lines[0] ? whitesExpected(lines[0], view.turn) : reviewedValue(game, node);
  showBar(trial ? undefined : view?.ending ? whitesPoints(view.ending) : expected);
  showLines();
  showProved(proved);
}

/** A review needs the processor, and a try at a mistake would be given away. */
const isWanted = () => state.mode === "analyse" && state.engineOn && state.connected && !state.reviewing && !state.trial;

/** @param {AbortSignal} signal */
async function analyse(signal) {
  lines = [];
  proved = undefined;
  showEvaluation();
  if (!isWanted() || !state.view || state.view.ending) return;
  const show = (/** @type {Analysis} */ soFar) => {
    ({ lines, depth, proved } = soFar);
    showEvaluation();
  };
  const answer = await search("analyze", shownPlace(), { lines: LINES, time: SECONDS }, signal, show);
  // Another engine may have given its move and no score.
  if (answer.depth) show(answer);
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

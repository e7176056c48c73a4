// Starts a game against the engine. The game that was open stays as it is.

import { choosableOptions, describe, despiteOutages, engine, levels } from "../api.js";
import { byId, dialog, field, html, setOptions, variantOptions } from "../dom.js";
import { newContest } from "../game/contest.js";
import { newGame } from "../game/game.js";
import { placeOf } from "../game/tree.js";
import { startGame } from "../open-game.js";
import { state, watch } from "../state.js";
import { allGames } from "../store/games.js";
import { contestTags } from "../words/heading.js";
import { t } from "../words/translate.js";

/** @param {number} level */
function levelName(level) {
  const key = level === 0 ? "child" : level === 1 ? "beginner" : level === levels().at(-1) ? "strongest" : "";
  return key ? t(key, { level }) : String(level);
}

/** @param {import("damka").OptionInfo} option */
function optionRow({ name, label, type, range, value }) {
  const chosen = state.options[name] ?? value;
  const input = html("input", { id: `option-${name}` });
  if (type === "boolean") Object.assign(input, { type: "checkbox", checked: chosen === "true" });
  else Object.assign(input, { type: range ? "number" : "text", min: range?.[0], max: range?.[1], value: chosen });
  return html("label", { class: "switch" }, input, html("span", {}, label[state.language]));
}

/** Only those that differ from the engine's own, so that the rest follow the server's flags. */
function chosenOptions() {
  const changed = choosableOptions().flatMap(({ name, type, value }) => {
    const input = /** @type {HTMLInputElement | null} */ (document.getElementById(`option-${name}`));
    const chosen = type === "boolean" ? input?.checked.toString() : input?.value;
    return chosen && chosen !== value ? [[name, chosen]] : [];
  });
  return Object.fromEntries(changed);
}

/** @param {Place} [from] The game goes on from there. */
async function askForGame(from) {
  const last = state.game.contest ?? (await allGames()).find((game) => game.contest)?.contest;
  const variants = from ? [from.variant] : engine.variants;
  setOptions("new-variant", variantOptions(variants), state.game.variant);
  setOptions("new-level", levels().map((level) => [String(level), levelName(level)]), String(last?.level));
  byId("level-row").hidden = levels().length === 0;
  byId("new-options").replaceChildren(...choosableOptions().map(optionRow));
  field("new-colour").value = from ? state.node.turn : (last?.human ?? "white");
  field("new-clock").value = state.timeControl;
  let attempt = new AbortController();
  byId("new-form").onsubmit = (event) => {
    if (event.submitter !== byId("new-start")) return;
    event.preventDefault();
    attempt.abort();
    attempt = new AbortController();
    begin(from ?? { variant: field("new-variant").value }, attempt.signal);
  };
  dialog("new-dialog").onclose = () => dialog("new-dialog").open || attempt.abort();
  dialog("new-dialog").showModal();
}

/** @type {(place: Place, signal: AbortSignal) => Promise<void>} The dialog stays open while the back end is away. */
async function begin({ variant, start, history = [] }, signal) {
  const view = await despiteOutages(() => describe({ variant, start }, signal));
  dialog("new-dialog").close();
  const timeControl = field("new-clock").value;
  const human = /** @type {Colour} */ (field("new-colour").value);
  const level = levels().length ? Number(field("new-level").value) : null;
  const [minutes, increment] = timeControl.split("+").map(Number);
  const clock = minutes ? { white: minutes * 60, black: minutes * 60, increment } : null;
  const game = newGame({ variant, fen: view.fen, firstMover: view.firstMover, items: history.map((move) => ({ move })) });
  game.contest = newContest(human, level, clock);
  game.tags = contestTags(game.contest);
  await startGame(game, { mode: "play", flipped: human === "black", timeControl, options: chosenOptions() });
  // Otherwise the browser may clear the games when it is short of space.
  navigator.storage?.persist();
}

watch(() => [state.connected], () => (byId("new-waiting").hidden = state.connected));

for (const id of ["new-game", "new-game-instead"]) byId(id).onclick = () => askForGame();
for (const id of ["play-on", "play-on-instead"]) {
  byId(id).onclick = () => askForGame(placeOf(state.game, state.node));
  watch(() => [state.view], () => (field(id).disabled = Boolean(state.view?.ending)));
}

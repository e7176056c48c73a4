// Starts a game against the engine. The game that was open stays as it is.

import { describe, despiteOutages, engine } from "../api.js";
import { byId, dialog, field, setOptions } from "../dom.js";
import { newContest } from "../game/contest.js";
import { newGame } from "../game/game.js";
import { placeOf } from "../game/tree.js";
import { startGame } from "../open-game.js";
import { state, watch } from "../state.js";
import { allGames } from "../store/games.js";
import { contestTags } from "../words/heading.js";
import { t } from "../words/translate.js";

/**
 * @import {Place} from "../api.js"
 * @import {Colour} from "../game/game.js"
 */

/** @param {number} level */
function levelName(level) {
  return t(level === 0 ? "child" : level === 1 ? "beginner" : level === engine.levels ? "strongest" : "{0}", level);
}

/** @param {Place} [from] The game goes on from there. */
async function askForGame(from) {
  const last = state.game.contest ?? (await allGames()).find((game) => game.contest)?.contest;
  const variants = from ? [from.variant] : engine.variants;
  const levels = [...Array(engine.levels + 1).keys()].slice(engine.lowestLevel);
  setOptions("new-variant", variants.map((name) => [name, t(name)]), state.game.variant);
  setOptions("new-level", levels.map((level) => [String(level), levelName(level)]), String(last?.level));
  byId("level-row").hidden = engine.levels === 0;
  field("new-colour").value = from ? state.node.turn : (last?.human ?? "white");
  field("new-clock").value = state.timeControl;
  let attempt = new AbortController();
  byId("new-form").onsubmit = (event) => {
    if (event.submitter !== byId("new-start")) return;
    event.preventDefault();
    attempt.abort();
    attempt = new AbortController();
    start(from ?? { variant: field("new-variant").value, fen: "", moves: [] }, attempt.signal);
  };
  dialog("new-dialog").onclose = () => dialog("new-dialog").open || attempt.abort();
  dialog("new-dialog").showModal();
}

/** @type {(place: Place, signal: AbortSignal) => Promise<void>} The dialog stays open while the back end is away. */
async function start({ variant, fen, moves }, signal) {
  const view = await despiteOutages(() => describe({ variant, fen, moves: [] }, signal));
  dialog("new-dialog").close();
  const timeControl = field("new-clock").value;
  const human = /** @type {Colour} */ (field("new-colour").value);
  const level = engine.levels ? Number(field("new-level").value) : null;
  const [minutes, increment] = timeControl.split("+").map(Number);
  const clock = minutes ? { white: minutes * 60, black: minutes * 60, increment } : null;
  const game = newGame({ variant, fen: view.fen, firstMover: view.firstMover, items: moves.map((move) => ({ id: 0, move })) });
  game.contest = newContest(human, level, clock);
  await startGame({ ...game, tags: contestTags(game.contest) }, { mode: "play", flipped: human === "black", timeControl });
  // Otherwise the browser may clear the games when it is short of space.
  navigator.storage?.persist();
}

watch(() => [state.connected], () => (byId("new-waiting").hidden = state.connected));

for (const id of ["new-game", "new-game-instead"]) byId(id).onclick = () => askForGame();
for (const id of ["play-on", "play-on-instead"]) {
  byId(id).onclick = () => askForGame(placeOf(state.game, state.node));
  watch(() => [state.view], () => (field(id).disabled = Boolean(state.view?.ending)));
}

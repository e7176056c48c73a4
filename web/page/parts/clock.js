// The two clocks. They run only while a move can be made, and the time is stored every second.

import { byId } from "../dom.js";
import { finish, noteTime } from "../game/contest.js";
import { other } from "../game/game.js";
import { pathTo } from "../game/tree.js";
import { change } from "../open-game.js";
import { positionKey, state, watch } from "../state.js";
import { asPlay } from "../store/games.js";
import { runningSide } from "./turn.js";

const TICK_MS = 100;
const STORE_MS = 1000;
/** The clocks wait for each side's first move. */
const FREE_PLIES = 2;

/** @type {{colour: Colour, endsAt: number} | null} */
let running = null;

/** @param {Colour} colour */
export function secondsLeft(colour) {
  if (running?.colour === colour) return Math.max(0, (running.endsAt - performance.now()) / 1000);
  return state.game.contest?.clock?.[colour] ?? Infinity;
}

function showClocks() {
  for (const player of [byId("near-player"), byId("far-player")]) {
    const colour = /** @type {Colour} */ (player.dataset.colour);
    const seconds = Math.ceil(secondsLeft(colour));
    const face = /** @type {HTMLElement} */ (player.lastElementChild);
    const isShown = state.mode === "play" && Number.isFinite(seconds);
    face.textContent = isShown ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "";
    face.classList.toggle("running", running?.colour === colour);
  }
}

/** @param {AbortSignal} signal */
function runClock(signal) {
  const { gameId, nodeId } = state;
  const colour = runningSide();
  if (!colour || !state.game.contest?.clock || pathTo(state.node).length <= FREE_PLIES) return;
  running = { colour, endsAt: performance.now() + 1000 * secondsLeft(colour) };

  const storeTime = () => {
    const left = secondsLeft(colour);
    const timeUp = { result: `${other(colour)}-wins`, rule: "time" };
    change(gameId, (game) => noteTime(game, nodeId, left));
    if (left === 0) change(gameId, asPlay((game) => finish(game, nodeId, timeUp)));
  };
  const timers = [
    setInterval(showClocks, TICK_MS),
    setInterval(storeTime, STORE_MS),
    setTimeout(storeTime, 1000 * secondsLeft(colour) + TICK_MS),
  ];
  signal.onabort = () => {
    timers.forEach(clearTimeout);
    const left = secondsLeft(colour);
    running = null;
    change(gameId, (game) => noteTime(game, nodeId, left));
  };
}

watch(() => [runningSide(), positionKey()], runClock);
watch(() => [runningSide(), state.game, state.mode, state.flipped], showClocks);

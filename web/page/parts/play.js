// A game against the engine.

import { assess, nearestLevel, search } from "../api.js";
import { byId, confirm, field, notify, onceAClick } from "../dom.js";
import { Unreachable } from "../failure.js";
import { finish, isLive, lastHumanMove, playMove, takeBack } from "../game/contest.js";
import { other } from "../game/game.js";
import { change, edit, shownPlace } from "../open-game.js";
import { gameKey, positionKey, state, update, watch } from "../state.js";
import { asPlay } from "../store/games.js";
import { errorText, t } from "../words/translate.js";
import { secondsLeft } from "./clock.js";
import { isAtPlay, isHumansTurn, runningSide } from "./turn.js";

/** A quicker reply is hard to follow. */
const LEAST_REPLY_MS = 400;
/** With less on its clock, the engine replies as soon as it can. */
const HURRY_SECONDS = 20;
const SECONDS_WITHOUT_CLOCK = 1;
const HINT_SECONDS = 0.5;
const DRAW_OFFER_SECONDS = 0.4;
/** The engine takes a draw if it expects no more than this. With many pieces left it plays on unless it stands worse. */
const contentWith = (/** @type {number} */ pieces) => (pieces > 12 ? 0.42 : 0.54);

/** What plays a move in the position that is shown now. The move must be one that the back end has given for it. */
export function movePlayer() {
  const { gameId, node } = state;
  return (/** @type {string} */ move) => {
    const left = secondsLeft(node.turn);
    return change(gameId, asPlay((game) => playMove(game, node.id, move, left)));
  };
}

/** @param {Ending} ending */
function endGame(ending) {
  const tipId = state.tree.tip.id;
  return change(state.gameId, asPlay((game) => finish(game, tipId, ending)));
}

/** @param {AbortSignal} signal */
async function reply(signal) {
  const { contest } = state.game;
  const side = runningSide();
  if (!contest || side !== other(contest.human)) return;
  const { clock, level, seed } = contest;
  const play = movePlayer();
  const left = secondsLeft(side);
  // Hub counts the increment as there to be spent, but it comes only after the move.
  const limits = clock ? { clock: left, increment: clock.increment, time: left / 2 } : { time: SECONDS_WITHOUT_CLOCK };
  const skill = level === null ? null : nearestLevel(level);
  const pause = new Promise((resolve) => setTimeout(resolve, left < HURRY_SECONDS ? 0 : LEAST_REPLY_MS));
  try {
    const options = { ...state.options, skill, seed, ...limits };
    const [{ best }] = await Promise.all([search("play", shownPlace(), options, signal), pause]);
    if (best && !signal.aborted) await play(best);
  } catch (error) {
    if (signal.aborted || error instanceof Unreachable) return;
    notify(errorText(error));
    update({ engineFailed: true });
  }
}

/** @param {AbortSignal} signal */
async function offerDraw(signal) {
  const white = await assess(shownPlace(), DRAW_OFFER_SECONDS, signal);
  const expected = state.game.contest?.human === "white" ? 1 - white : white;
  const pieces = Object.keys(state.view?.pieces ?? {}).length;
  if (expected <= contentWith(pieces)) await endGame({ result: "draw", rule: "agreement" });
  else notify(t("drawDeclined"));
}

/** @param {AbortSignal} signal */
async function hint(signal) {
  const { best } = await search("play", shownPlace(), { time: HINT_SECONDS }, signal);
  update({ hint: state.view?.legal.find(({ text }) => text === best) ?? null });
}

watch(() => [runningSide(), positionKey()], reply);

watch(
  () => [isAtPlay(), state.view],
  () => isAtPlay() && state.view?.ending && endGame(state.view.ending),
);

watch(
  () => [isHumansTurn(), positionKey()],
  (signal) => {
    for (const [id, ask] of Object.entries({ hint, "offer-draw": offerDraw })) {
      field(id).disabled = !isHumansTurn();
      byId(id).onclick = onceAClick(() => ask(signal));
    }
  },
);

watch(
  () => [gameKey(), state.isDeleted],
  () => {
    const { game, tree } = state;
    byId("play-actions").hidden = !game.contest;
    byId("no-contest").hidden = Boolean(game.contest);
    field("resign").disabled = !isLive(game) || state.isDeleted;
    field("take-back").disabled = !lastHumanMove(game, tree.tip);
  },
);

byId("take-back").onclick = () => edit(takeBack);

byId("resign").onclick = async () => {
  const { gameId, game } = state;
  if (!game.contest || !(await confirm(t("confirmResign"), t("resign"))) || gameId !== state.gameId) return;
  update({ nodeId: state.tree.tip.id });
  await endGame({ result: `${other(game.contest.human)}-wins`, rule: "resignation" });
};

// Puts the position on the board, and passes a move made there, or typed, to whichever part it is meant for.

import { describe } from "../api.js";
import { byId, field } from "../dom.js";
import { placeAfter } from "../game/tree.js";
import { goTo, moveTrier, shownPlace } from "../open-game.js";
import { positionKey, state, watch } from "../state.js";
import { freeze, show, showArrows } from "./board.js";
import { movePlayer } from "./play.js";
import { judgeTry } from "./trial.js";
import { isHumansTurn, isLookingBack } from "./turn.js";

/** @type {View | null} */
let lastShown = null;

function mayMove() {
  if (state.mode === "play") return isHumansTurn();
  return state.mode === "analyse" && state.connected && !state.trial?.move;
}

const moveTaker = () => (state.mode === "play" ? movePlayer() : state.trial ? judgeTry : moveTrier());

function showHint() {
  if (state.mode === "play") showArrows(state.hint && isHumansTurn() ? [state.hint] : []);
}

function showPosition() {
  const { view, flipped } = state;
  if (state.mode === "edit") return;
  // The last position holds its place for the moment that an answer takes, but not for a whole outage.
  if (!view) return state.connected ? freeze() : show({ pieces: {}, labels: {}, flipped });
  const take = moveTaker();
  // A move that was not stored leaves the position as it was, and the piece has to go back.
  const onMove = (/** @type {{text: string}} */ move) => take(move.text).finally(() => state.view === view && showPosition());
  const onSquare = () => isLookingBack() && goTo(state.tree.tip);
  show({ ...view, flipped, legal: mayMove() ? view.legal : [], onMove, onSquare }, state.hasMoved && view !== lastShown);
  showHint();
  lastShown = view;
  field("type-move").placeholder = view.legal[0]?.text.replace(/\w/g, "_") ?? "";
}

watch(() => [state.view, state.mode, state.flipped, state.language, state.trial?.mistakeId, state.connected, mayMove()], showPosition);
watch(() => [state.hint], showHint);

byId("type-form").onsubmit = async (event) => {
  event.preventDefault();
  if (!state.view || !mayMove()) return;
  const [place, key, mode, take] = [shownPlace(), positionKey(), state.mode, moveTaker()];
  const { last } = await describe(placeAfter(place, field("type-move").value));
  field("type-move").value = "";
  if (last && key === positionKey() && mode === state.mode) await take(last.text);
};

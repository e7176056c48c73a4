// Sets up a position. The back end says whether it is a possible one.

import { describe, engine } from "../api.js";
import { button, byId, field, onceAClick, setOptions, variantOptions } from "../dom.js";
import { newGame } from "../game/game.js";
import { startGame } from "../open-game.js";
import { state, update, watch } from "../state.js";
import { t } from "../words/translate.js";
import { pieceImage, show } from "./board.js";

const BRUSHES = ["w", "W", "b", "B", "empty"];
let brush = BRUSHES[0];

/** @returns {Setup} Until something is changed, it is the position of the game. */
function shownSetup() {
  const { turn = "white", pieces = {}, labels = {} } = state.view ?? {};
  return state.setup ?? { variant: state.game.variant, turn, pieces, labels };
}

/** @param {Partial<Setup>} changes */
function changeSetup(changes) {
  if (state.setup || state.view) update({ setup: { ...shownSetup(), ...changes } });
}

/** @param {string} square A second press with the same piece takes it off. */
function paint(square) {
  const { [square]: old, ...others } = shownSetup().pieces;
  changeSetup({ pieces: brush === "empty" || old === brush ? others : { ...others, [square]: brush } });
}

function draw() {
  if (state.mode !== "edit") return;
  const { variant, turn, pieces, labels } = shownSetup();
  show({ pieces, labels, flipped: state.flipped, onSquare: paint });
  setOptions("edit-variant", variantOptions([...new Set([...engine.variants, variant])]), variant);
  field("edit-turn").value = turn;
  for (const [place, choice] of [...byId("palette").children].entries()) {
    choice.ariaPressed = String(BRUSHES[place] === brush);
    choice.ariaLabel = t(BRUSHES[place]);
  }
}

/** @param {Setup} setup */
function fenOf({ turn, pieces }) {
  const side = (/** @type {string} */ man) => {
    const own = Object.keys(pieces).filter((square) => pieces[square].toLowerCase() === man);
    return own.map((square) => (pieces[square] === man ? square : `K${square}`));
  };
  return `${turn[0]}:W${side("w")}:B${side("b")}`;
}

for (const letter of BRUSHES) {
  const choose = () => {
    brush = letter;
    draw();
  };
  byId("palette").append(button(choose, letter === "empty" ? "×" : pieceImage(letter)));
}

watch(() => [state.mode, state.setup, state.view, state.flipped, state.language], draw);

byId("edit-turn").onchange = () => changeSetup({ turn: /** @type {Colour} */ (field("edit-turn").value) });
byId("edit-clear").onclick = () => changeSetup({ pieces: {} });
byId("edit-current").onclick = () => update({ setup: null });

byId("edit-variant").onchange = async () => {
  const variant = field("edit-variant").value;
  changeSetup({ variant });
  changeSetup({ labels: (await describe({ variant })).labels });
};

byId("edit-start").onclick = async () => {
  const { turn, pieces, labels } = await describe({ variant: shownSetup().variant });
  changeSetup({ turn, pieces, labels });
};

byId("edit-done").onclick = onceAClick(async () => {
  const setup = shownSetup();
  const { fen, firstMover } = await describe({ variant: setup.variant, start: fenOf(setup) });
  await startGame(newGame({ variant: setup.variant, fen, firstMover }), { mode: "analyse", setup: null });
});

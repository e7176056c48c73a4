// What the server's certificate proves of the position, and the way to the certificate's own.

import { describe, engine } from "../api.js";
import { button, byId, html, onceAClick } from "../dom.js";
import { newGame } from "../game/game.js";
import { startGame } from "../open-game.js";
import { state } from "../state.js";
import { t } from "../words/translate.js";
import { follow } from "./suggestion.js";

const BEST_FIRST = ["win", "at-least-draw", "draw", "at-most-draw", "loss"];

/** @param {Proved} value Of the position, it may be that nothing is known. */
function nameOf({ result, at_least: atLeast, at_most: atMost }) {
  if (atLeast === atMost) return result;
  return atLeast === "draw" ? "at-least-draw" : atMost === "draw" ? "at-most-draw" : "";
}

/** @param {Proved} value For the side that moves. */
export const provedText = (value) => t(`proved-${nameOf(value)}`);

/** @param {{variant: string, fen: string}} certificate */
async function openPosition({ variant, fen }) {
  const { firstMover } = await describe({ variant, start: fen });
  await startGame(newGame({ variant, fen, firstMover }), { mode: "analyse" });
}

/** @param {NonNullable<Analysis["proved"]>} proved A row for each value that a move has. */
function moveRows({ moves }) {
  return BEST_FIRST.flatMap((name) => {
    const buttons = moves.filter((it) => nameOf(it) === name).map(({ move }) => button(follow(move), move));
    return buttons.length ? [html("p", {}, `${t(`proved-${name}`)}:`, ...buttons)] : [];
  });
}

let drawn = "";

/** @param {Analysis["proved"]} proved */
export function showProved(proved) {
  const { certificate } = engine;
  // Its buttons stay in place from one depth to the next, so that they can be clicked.
  const key = JSON.stringify([certificate, proved, state.language, state.gameId, state.nodeId, state.view?.turn]);
  if (key === drawn) return;
  drawn = key;
  if (!certificate) return byId("proved").replaceChildren();
  const verdict = proved && state.view && nameOf(proved) ? `: ${t(state.view.turn)}, ${provedText(proved)}` : "";
  const open = button(onceAClick(() => openPosition(certificate)), t("openCertificate"));
  byId("proved").replaceChildren(html("p", {}, html("b", {}, t("certificate") + verdict), open), ...(proved ? moveRows(proved) : []));
}

// The boxes for the comment on a move, and for the one that opens a variation.

import { field } from "../dom.js";
import { commentAt, opensVariation, setComment } from "../game/comments.js";
import { newId } from "../game/game.js";
import { edit } from "../open-game.js";
import { positionKey, state, watch } from "../state.js";

/** @type {(box: HTMLInputElement, side: import("../game/comments.js").Side) => void} */
function connect(box, side) {
  /** What has been typed and is not yet stored must not be overwritten. */
  let unstoredInputs = 0;
  let commentedPosition = "";
  /** What is typed before the box is left is undone together. */
  let spellOfTyping = "";

  function showComment() {
    const stored = commentAt(state.node, side);
    const isBeingTyped = commentedPosition === positionKey() && (unstoredInputs > 0 || box.value.trim() === stored.trim());
    if (!isBeingTyped) box.value = stored;
    commentedPosition = positionKey();
    box.hidden = state.trial !== null || (side === "before" && !opensVariation(state.node));
  }

  watch(() => [positionKey(), state.game, state.trial], showComment);
  box.onfocus = () => (spellOfTyping = newId());
  box.oninput = async () => {
    const [{ nodeId }, text] = [state, box.value];
    unstoredInputs++;
    await edit((game) => setComment(game, nodeId, side, text), `${nodeId} ${spellOfTyping}`).finally(() => unstoredInputs--);
  };
}

connect(field("opening-comment"), "before");
connect(field("comment"), "after");

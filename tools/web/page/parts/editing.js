// The edits of the open game: its comments and lines, with undo and redo.

import { byId, field, onceAClick } from "../dom.js";
import { isLive } from "../game/contest.js";
import { commentAt, deleteMove, isMain, promote, setComment } from "../game/edits.js";
import { newId } from "../game/game.js";
import { treeOf } from "../game/tree.js";
import { change, edit } from "../open-game.js";
import { positionKey, state, watch } from "../state.js";
import { travel } from "../store/history.js";

/**
 * @import {Game} from "../game/game.js"
 * @import {Node} from "../game/tree.js"
 */

const comment = field("comment");
/** What has been typed there and is not yet stored must not be overwritten. */
let unstoredInputs = 0;
let commentedPosition = "";
/** What is typed before the box is left is undone together. */
let spellOfTyping = "";

/** @type {(game: Game, node?: Node) => boolean} Only play changes the main line of a game that is still on. */
const mayDelete = (game, node) => Boolean(node?.parent && !(isLive(game) && isMain(game, node)));

function showEdits() {
  const { game, node, trial } = state;
  field("undo").disabled = !state.canUndo;
  field("redo").disabled = !state.canRedo;
  field("remove").disabled = Boolean(trial) || !mayDelete(game, node);
  field("promote").disabled = Boolean(trial) || isLive(game) || isMain(game, node);
  comment.disabled = Boolean(trial);
  const isBeingTyped = commentedPosition === positionKey() && (unstoredInputs > 0 || comment.value.trim() === commentAt(node).trim());
  if (!isBeingTyped) comment.value = commentAt(node);
  commentedPosition = positionKey();
}

watch(() => [positionKey(), state.game, state.trial], showEdits);

comment.onfocus = () => (spellOfTyping = newId());
comment.oninput = async () => {
  const [{ nodeId }, text] = [state, comment.value];
  unstoredInputs++;
  await edit((game) => setComment(game, nodeId, text), `${nodeId} ${spellOfTyping}`).finally(() => unstoredInputs--);
};

/** @param {(game: Game) => number | undefined} alter How a game ended is no longer known once its main line is another. */
const editLines = (alter) =>
  edit((game) => {
    const tipId = treeOf(game).tip.id;
    const shownId = alter(game);
    if (game.contest && treeOf(game).tip.id !== tipId) game.contest.ending = null;
    return shownId;
  });

byId("remove").onclick = onceAClick(() => {
  const { nodeId } = state;
  return editLines((game) => (mayDelete(game, treeOf(game).nodes.get(nodeId)) ? deleteMove(game, nodeId) : undefined));
});

byId("promote").onclick = () => {
  const { nodeId } = state;
  return editLines((game) => (isLive(game) ? undefined : promote(game, nodeId)));
};

for (const way of /** @type {const} */ (["undo", "redo"])) {
  byId(way).onclick = () => {
    const { gameId, nodeId } = state;
    return change(gameId, (game, history) => travel(game, history, way, nodeId));
  };
}

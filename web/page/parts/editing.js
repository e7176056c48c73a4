// The edits of the open game's lines, with undo and redo.

import { byId, field, onceAClick } from "../dom.js";
import { isLive } from "../game/contest.js";
import { deleteMove, isMain, promote } from "../game/edits.js";
import { find, treeOf } from "../game/tree.js";
import { change, edit } from "../open-game.js";
import { positionKey, state, watch } from "../state.js";
import { travel } from "../store/history.js";

/** @type {(game: Game, node?: TreeNode) => boolean} Only play changes the main line of a game that is still on. */
const mayDelete = (game, node) => Boolean(node?.parent && !(isLive(game) && isMain(game, node)));

function showEdits() {
  const { game, node, trial } = state;
  field("undo").disabled = !state.canUndo;
  field("redo").disabled = !state.canRedo;
  field("remove").disabled = Boolean(trial) || !mayDelete(game, node);
  field("promote").disabled = Boolean(trial) || isLive(game) || isMain(game, node);
}

watch(() => [positionKey(), state.game, state.trial], showEdits);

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
  return editLines((game) => (mayDelete(game, find(game, nodeId)) ? deleteMove(game, nodeId) : undefined));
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

// The comments of a game, as the boxes under the moves show and change them.

import { afterNotes, afterStep } from "./edits.js";
import { isRemark, isStep, isVariation, stepsOf } from "./game.js";
import { commentOf, find } from "./tree.js";

/** @typedef {"before" | "after"} Side Only the first step of a variation has comments before it. */

/** @param {TreeNode} node */
export const opensVariation = (node) => node.parent !== null && node.parent.line !== node.line;

/** @type {(node: TreeNode, side: Side) => Line} */
function itemsAt(node, side) {
  if (side === "after") return node.line.slice(afterStep(node), afterNotes(node));
  return opensVariation(node) ? node.line.slice(0, node.line.findIndex(isStep)) : [];
}

/** @type {(item: Item) => string[]} A variation with no move in it is a comment too. */
function textsOf(item) {
  if (isVariation(item)) return stepsOf(item).length ? [] : item.flatMap(textsOf);
  const text = isRemark(item) ? commentOf(item) : undefined;
  return text === undefined ? [] : [text];
}

/** @type {(node: TreeNode, side: Side) => string} */
export const commentAt = (node, side) => itemsAt(node, side).flatMap(textsOf).join("\n");

/** @type {(game: Game, id: number, side: Side, text: string) => undefined} It replaces all the comments there. */
export function setComment(game, id, side, text) {
  const node = find(game, id);
  if (!node || (side === "before" && !opensVariation(node))) return;
  const { line, step } = node;
  const comments = itemsAt(node, side).filter((item) => textsOf(item).length);
  const freePlace = side === "before" ? 0 : line.indexOf(node.remarks.at(-1) ?? step) + 1;
  const place = comments.length ? line.indexOf(comments[0]) : freePlace;
  for (const comment of comments) line.splice(line.indexOf(comment), 1);
  if (text.trim()) line.splice(place, 0, { comment: text });
}

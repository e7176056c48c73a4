// A game's items as a tree of positions, to walk through. It is made anew after each change.

import { isStep, isVariation, other, turnOf } from "./game.js";

/** @typedef {{root: TreeNode, tip: TreeNode, nodes: Map<number, TreeNode>, holders: Map<Line, Line>, depth: number}} Tree */

/**
 * `tip` is the end of the main line, `holders` has the line round each variation, and `depth` is their deepest nesting.
 * @type {(game: Game) => Tree}
 */
export function treeOf(game) {
  const root = newNode(game, { id: 0, setup: game.fen }, game.items, null);
  /** @type {Tree} */
  const tree = { root, tip: root, nodes: new Map([[root.id, root]]), holders: new Map(), depth: 0 };

  /** @type {(line: Line, start: TreeNode, depth: number) => TreeNode} */
  function addLine(line, start, depth) {
    tree.depth = Math.max(tree.depth, depth);
    let last = start;
    for (const item of line) {
      const isOwn = last.line === line;
      if (isVariation(item)) {
        tree.holders.set(item, line);
        // A variation stands in place of the move before it.
        addLine(item, isOwn && last.step.move ? (last.parent ?? last) : last, depth + 1);
      } else if (isStep(item)) {
        const node = newNode(game, item, line, last);
        tree.nodes.set(node.id, node);
        if (isOwn) last.next = node;
        last.children.splice(isOwn ? 0 : last.children.length, 0, node);
        last = node;
      } else if (isOwn) {
        last.remarks.push(item);
      }
    }
    return last;
  }

  tree.tip = addLine(game.items, root, 0);
  return tree;
}

/** @type {(game: Game, id: number) => TreeNode | undefined} */
export const find = (game, id) => treeOf(game).nodes.get(id);

/** @type {(game: Game, step: Step, line: Line, parent: TreeNode | null) => TreeNode} */
function newNode(game, step, line, parent) {
  const turn = step.setup ? turnOf(step.setup) : other(parent?.turn ?? game.firstMover);
  const earlierPly = parent?.ply ?? 0;
  const ply = turn === (parent?.turn ?? game.firstMover) ? earlierPly : earlierPly + 1;
  return { id: step.id, step, line, parent, next: null, children: [], remarks: [], turn, ply };
}

/** @param {TreeNode} node The nodes from the root down to it. */
export function pathTo(node) {
  const path = [];
  for (let /** @type {TreeNode | null} */ at = node; at; at = at.parent) path.push(at);
  return path.reverse();
}

/** @type {(node: TreeNode) => TreeNode} */
export function endOf(node) {
  while (node.next) node = node.next;
  return node;
}

/** @type {(game: Game, node: TreeNode) => Place} */
export function placeOf({ variant }, node) {
  const steps = pathTo(node).map(({ step }) => step);
  const [start, ...moves] = steps.slice(steps.findLastIndex((step) => step.setup));
  return { variant, start: start.setup, history: moves.map((step) => step.move ?? "") };
}

/** @type {(place: Place, move: string) => Place} */
export const placeAfter = (place, move) => ({ ...place, history: [...(place.history ?? []), move] });

/** @type {(ply: number) => string} */
export const moveNumber = (ply) => `${Math.floor(ply / 2) + 1}${ply % 2 ? "…" : "."}`;

/** @type {(node: TreeNode) => string} Such as "12… c7-b6". */
export const numberedMove = (node) => `${moveNumber(node.ply - 1)} ${node.step.move}`;

/** @param {TreeNode} tip */
export const movesTo = (tip) => pathTo(tip).filter((node) => node.step.move);

/** @type {(game: Game, tip: TreeNode) => {covered: TreeNode[], isWhole: boolean}} The moves up to the first that has no review. */
export function reviewCoverage({ review }, tip) {
  const moves = movesTo(tip);
  const gap = moves.findIndex(({ id }) => !review[id]);
  return { covered: gap < 0 ? moves : moves.slice(0, gap), isWhole: gap < 0 };
}

/** @type {(game: Game, node: TreeNode) => number | undefined} White's expected result there, if a review has found it. */
export const reviewedValue = ({ review }, { id, next }) => review[id]?.after ?? review[next?.id ?? -1]?.before;

/** @type {(remark: Remark) => string | undefined} */
export const commentOf = (remark) => remark.comment ?? remark.lineComment;

// Changes to a game's lines. Each names a position by its id, since another tab may have changed the game meanwhile,
// and does nothing if that is gone. What it returns is the id of the position to show.

import { NO_RESULT, isMark, isStep, isVariation, newStep, stepsOf } from "./game.js";
import { find, pathTo, treeOf } from "./tree.js";

/** @param {Game} game Whether its main line is what was played, so that a move tried at its end is a variation. */
const isRecord = (game) => game.contest !== null || game.result !== NO_RESULT;

/** @type {(game: Game, node: TreeNode) => boolean} */
export const isMain = (game, node) => node.line === game.items;

/** @param {TreeNode} node The place in its line just after its step. */
export const afterStep = (node) => node.line.indexOf(node.step) + 1;

/** @param {TreeNode} node The place in its line after its remarks and variations. */
export const afterNotes = (node) => (node.next ? node.line.indexOf(node.next.step) : node.line.length);

/** @param {TreeNode} node The other nodes that the same moves lead to. */
function twinsOf(node) {
  const [root, ...path] = pathTo(node);
  let reached = [root];
  for (const { step } of path) {
    reached = reached.flatMap((it) => it.children).filter((it) => (step.move ? it.step.move === step.move : it.step === step));
  }
  return reached.filter((it) => it !== node);
}

/** @type {(line: Line, from: number) => Line[]} Takes out those with moves, between `from` and the next step. */
function takeVariations(line, from) {
  const end = line.findIndex((item, place) => place >= from && isStep(item));
  const taken = line.slice(from, end < 0 ? line.length : end).filter(isVariation).filter((it) => stepsOf(it).length);
  for (const variation of taken) line.splice(line.indexOf(variation), 1);
  return taken;
}

/** @type {(node: TreeNode) => Line[]} Takes its line out from its step on, and gives that and each alternative to it. */
export function cutFrom(node) {
  const alternatives = node.step.move ? takeVariations(node.line, afterStep(node)) : [];
  return [node.line.splice(afterStep(node) - 1), ...alternatives];
}

/** @type {(end: TreeNode, items: Line) => void} */
export function continueLine(end, items) {
  const first = items.findIndex(isStep);
  if (!("move" in items[first])) return void end.line.push(...items);
  // Variations after a set-up start from it. They go on doing so once they follow its first move.
  const own = end.step.move ? [] : takeVariations(end.line, afterStep(end));
  // What opened a variation is about its first move, and must not pass to the move before.
  const [opening, rest] = [items.slice(0, first), items.slice(first + 1)];
  const marks = rest.splice(0, [...rest, {}].findIndex((item) => !isMark(item)));
  end.line.push(items[first], ...marks, ...opening, ...own, ...rest);
}

/** @type {(game: Game, parent: TreeNode, items: Line) => void} */
function addVariation(game, parent, items) {
  if (parent.next?.step.move) parent.line.splice(afterNotes(parent.next), 0, items);
  // PDN has no variation that only goes on, so this one repeats the move before.
  else if (parent.step.move) parent.line.splice(afterNotes(parent), 0, [newStep(game, parent.step.move), ...items]);
  else parent.line.splice(afterNotes(parent), 0, items);
}

/**
 * Adds lines that start from a position. The first continues that position's own line, if it ends there.
 * @type {(game: Game, parentId: number, lines: Line[], options?: {intoRecord?: boolean}) => void}
 */
export function attach(game, parentId, lines, { intoRecord = false } = {}) {
  for (const items of lines) {
    const parent = find(game, parentId);
    if (!parent) return;
    const siblings = takeVariations(items, 0);
    const mayContinue = !parent.next && (intoRecord || !isRecord(game) || !isMain(game, parent));
    if (mayContinue && items.some(isStep)) continueLine(parent, items);
    else if (items.length) addVariation(game, parent, items);
    attach(game, parentId, siblings);
  }
}

/** @type {(node: TreeNode, move: string) => TreeNode | undefined} Where the game already has that move from there. */
export const knownMove = (node, move) =>
  [node, ...twinsOf(node)].flatMap((it) => it.children).find((it) => it.step.move === move);

/** @type {(game: Game, parent: TreeNode, items: Line) => void} At the end of a record, they join a variation that repeats it. */
function branch(game, parent, items) {
  const twin = isRecord(game) && isMain(game, parent) && !parent.next ? twinsOf(parent)[0] : undefined;
  attach(game, (twin ?? parent).id, [items]);
}

/** @type {(node: TreeNode, notes: Line) => void} Those that it lacks. Its own mark stays. */
function addNotes(node, notes) {
  const own = node.remarks.map((remark) => JSON.stringify(remark));
  const isMarked = node.remarks.some(isMark);
  const lacking = notes.filter((item) => (isMark(item) ? !isMarked : !own.includes(JSON.stringify(item))));
  node.line.splice(afterNotes(node), 0, ...lacking);
}

/**
 * Adds a line that starts from a position, move by move. A move that the game already has there only gains its notes,
 * so no variation repeats another.
 * @type {(game: Game, parentId: number, line: Line) => void}
 */
export function graft(game, parentId, line) {
  for (let parent = find(game, parentId); parent && line.length; ) {
    const step = line.find(isStep);
    if (!step?.move) return attach(game, parent.id, [line]);
    const alternatives = [...takeVariations(line, 0), ...takeVariations(line, line.indexOf(step) + 1)];
    const next = line.findIndex((item) => item !== step && isStep(item));
    const withNotes = line.splice(0, next < 0 ? line.length : next);
    const known = knownMove(parent, step.move);
    if (known) addNotes(known, withNotes.filter((item) => item !== step));
    else branch(game, parent, withNotes);
    for (const alternative of alternatives) graft(game, parent.id, alternative);
    parent = find(game, known?.id ?? step.id);
  }
}

/** @type {(game: Game, id: number, move: string) => number | undefined} */
export function tryMove(game, id, move) {
  const node = find(game, id);
  if (!node) return;
  const known = knownMove(node, move);
  if (known) return known.id;
  const step = newStep(game, move);
  branch(game, node, [step]);
  return step.id;
}

/** @type {(game: Game, id: number) => number | undefined} With all that follows it. Its alternatives stay. */
export function deleteMove(game, id) {
  const { nodes, holders } = treeOf(game);
  const node = nodes.get(id);
  if (!node?.parent) return;
  const [, ...alternatives] = cutFrom(node);
  const holder = holders.get(node.line);
  if (holder && !stepsOf(node.line).length) holder.splice(holder.indexOf(node.line), 1);
  attach(game, node.parent.id, alternatives);
  return node.parent.id;
}

/** @type {(game: Game, id: number) => number | undefined} Makes the line to it the main line. */
export function promote(game, id) {
  for (;;) {
    const { nodes, holders } = treeOf(game);
    const node = nodes.get(id);
    const first = node && pathTo(node).find((it) => !isMain(game, it));
    const holder = first && holders.get(first.line);
    if (!first?.parent || !holder) return node?.id;
    holder.splice(holder.indexOf(first.line), 1);
    const played = first.parent.next;
    if (played?.step.move && played.step.move === first.step.move) {
      mergeInto(game, played, first);
      if (id === first.id) id = played.id;
    } else {
      replaceSequel(game, first.parent, first.line);
    }
  }
}

/** @type {(game: Game, played: TreeNode, twin: TreeNode) => void} The line of `twin` goes on from `played`, which is the same move. */
function mergeInto(game, played, twin) {
  const alternatives = [...takeVariations(twin.line, afterStep(twin)), ...takeVariations(twin.line, 0)];
  const sequel = twin.next ? twin.line.splice(afterNotes(twin)) : [];
  addNotes(played, [...twin.line.filter((item) => item !== twin.step), ...alternatives]);
  if (sequel.length) replaceSequel(game, played, sequel);
}

/** @type {(game: Game, parent: TreeNode, items: Line) => void} What followed `parent` becomes a variation. */
function replaceSequel(game, parent, items) {
  const demoted = parent.next ? cutFrom(parent.next) : [];
  attach(game, parent.id, [items, ...demoted], { intoRecord: true });
}

// A game as it is stored.

export const NO_RESULT = "*";
/** It holds the name that the user has given to a game. */
export const TITLE_TAG = "Title";
const LAST_MARK_NAG = 6;

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "white" ? "black" : "white");

/** @type {(fen: string) => Colour} */
export const turnOf = (fen) => (fen.startsWith("W") ? "white" : "black");

/** @type {(item: Item) => item is Line} */
export const isVariation = (item) => Array.isArray(item);

/** @type {(item: Item) => item is Step} */
export const isStep = (item) => "move" in item || "setup" in item;

/** @type {(item: Item) => item is Remark} */
export const isRemark = (item) => !isStep(item) && !isVariation(item);

/** @param {Item} item Such as "?!", or a numeric annotation that stands for such a mark. */
export const isMark = (item) => "mark" in item || ("nag" in item && Number(item.nag) <= LAST_MARK_NAG);

/** @type {(line: Line) => Step[]} Those of its variations too. */
export const stepsOf = (line) => line.flatMap((item) => (isVariation(item) ? stepsOf(item) : isStep(item) ? [item] : []));

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * Each step gets an id, which it keeps through every edit and which no other step of the game ever gets. So an id
 * stands for one position, and a move that was legal there still is.
 * @param {Pick<GameTree, "variant" | "fen" | "firstMover"> & Partial<import("damka").GameTree>} tree
 * @returns {Game}
 */
export function newGame(tree) {
  const { variant, fen, firstMover, tags = [], items = [], result = NO_RESULT } = /** @type {GameTree} */ (structuredClone(tree));
  const steps = stepsOf(items);
  for (const [place, step] of steps.entries()) step.id = place + 1;
  const bookkeeping = { id: newId(), changed: Date.now(), revision: 0, lastStepId: steps.length };
  return { variant, fen, firstMover, tags, items, result, ...bookkeeping, contest: null, review: {}, fault: null };
}

/** @type {(game: Game, move: string) => Step} */
export const newStep = (game, move) => ({ id: ++game.lastStepId, move });

/** @type {(game: {tags: string[][]}, name: string) => string} It is empty if the tag says that it is not known. */
export function tagOf({ tags }, name) {
  const value = tags.find(([tag]) => tag.toLowerCase() === name.toLowerCase())?.[1].trim() ?? "";
  return /^[?.]*$/.test(value) ? "" : value;
}

/** @type {(game: GameTree, name: string, value: string) => undefined} An empty value takes the tag out. */
export function setTag(game, name, value) {
  game.tags = game.tags.filter(([tag]) => tag.toLowerCase() !== name.toLowerCase());
  if (value) game.tags.push([name, value]);
}

/** @type {(game: GameTree, result: string) => void} */
export function setResult(game, result) {
  game.result = result;
  setTag(game, "Result", result === NO_RESULT ? "" : result);
}

/** @type {(ending: Ending) => number} */
export const whitesPoints = ({ result }) => ({ "white-wins": 1, "black-wins": 0 })[result] ?? 0.5;

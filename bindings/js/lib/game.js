// Games and their moves.

import { asTexts, askAtOnce, movesText } from "./module.js";

/** @import { Description, Move, Moves, Place, Variant } from "./types.js" */

// A game's state is not in #private fields, which the proxies of Vue and the like cannot reach.
const NOW = Symbol("now");
/** The PDN from which it was read, if it was. */
export const TEXT_READ = Symbol("text read");

/** A start position and the moves played from it. */
export class Game {
  /**
   * The PDN tags, such as White and Event.
   * @type {Record<string, string>}
   */
  tags = {};

  /**
   * @param {Variant} [variant] Russian by default.
   * @param {string} [fen] The usual start by default.
   */
  constructor(variant = "russian", fen = undefined) {
    if (fen != null && typeof fen !== "string") throw new TypeError("expected a FEN as text");
    this[NOW] = describe({ variant: String(variant), start: fen, history: [] });
    /** @type {string | undefined} */
    this[TEXT_READ] = undefined;
  }

  get variant() {
    return this[NOW].variant;
  }

  /** The current position. */
  get fen() {
    return this[NOW].fen;
  }

  get turn() {
    return this[NOW].turn;
  }

  /** How the game stands by the rules. */
  get status() {
    return this[NOW].status;
  }

  /** Why the game is over, or null. */
  get reason() {
    return this[NOW].reason;
  }

  /** The moves played. */
  get history() {
    return [...this[NOW].history];
  }

  /** A game that a draw rule has ended still has its moves, since other programs may play on. */
  get legalMoves() {
    // A framework's proxy cannot be given to structuredClone.
    return /** @type {Move[]} */ (JSON.parse(JSON.stringify(this[NOW].legal_moves)));
  }

  /**
   * Plays one move or several. After an error the game is as it was.
   * @param {Moves | null} moves
   */
  play(moves) {
    if (moves === null) throw new Error("the move is null, as an analysis gives when the game is over");
    this[NOW] = describe(this[NOW], movesText(moves));
  }

  /** Takes back the last move and returns it, or null if there is none. */
  undo() {
    const history = this.history;
    const last = history.pop() ?? null;
    this[NOW] = describe({ ...this[NOW], history });
    return last;
  }

  /**
   * An independent copy.
   * @returns {Game}
   */
  copy() {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, { tags: { ...this.tags } });
  }

  /** The game with its tags. One that was read keeps its notes up to the first move that was taken back. */
  pdn() {
    const tags = Object.entries(asTexts(this.tags));
    return /** @type {string} */ (askAtOnce("pdn", { ...placeOf(this), tags, text: this[TEXT_READ] }));
  }

  /** In JSON a game is its PDN, which `readPdn` reads back. */
  toJSON() {
    return this.pdn();
  }
}

/** @param {Game} game */
export function checkedGame(game) {
  if (!(game instanceof Game)) throw new TypeError("expected a Game");
  return game;
}

/**
 * The game as the WebAssembly module takes it.
 * @param {Game} game
 */
export function placeOf(game) {
  const { variant, start, history } = checkedGame(game)[NOW];
  return { variant, start, history };
}

/**
 * @param {Place} game
 * @returns {Description}
 */
function describe({ variant, start, history }, play = "") {
  return askAtOnce("describe", { variant, start, history, play });
}

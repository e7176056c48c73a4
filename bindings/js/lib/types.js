// The shapes of arguments and answers. An analysis has the fields of `damka analyze --json`.

/** @typedef {"russian" | "brazilian" | "pool" | "english"} Variant */
/** @typedef {"playing" | "white-wins" | "black-wins" | "draw"} Status */

/**
 * A legal move and what it does.
 * @typedef {object} Move
 * @property {string} move Its text.
 * @property {string[]} path The squares on which the piece stands, from its start to its end.
 * @property {string[]} captured The squares of the pieces that it takes, in the order of the jumps.
 * @property {boolean} crowns
 * @property {string} fen The position after it.
 */

/**
 * One move or several, such as "1. c3-d4 f6-g5".
 * @typedef {string | Move | readonly (string | Move)[]} Moves
 */

/**
 * A move with its expected continuation.
 * @typedef {object} Line
 * @property {string[]} pv The move and the best play after it.
 * @property {number} score In men, for the side to move.
 * @property {number | null} plies_to_win The plies to a forced win; negative for a forced loss.
 * @property {boolean} proven The result is certain.
 * @property {{win: number, draw: number, loss: number}} chances Each from 0 to 1.
 */

/**
 * What the engine has found in a position.
 * @typedef {object} Analysis
 * @property {string | null} best The move to play, or null if the game is over.
 * @property {Line[]} lines The best lines, best first.
 * @property {number} depth
 * @property {number} nodes
 * @property {number} seconds
 * @property {string} fen
 * @property {Status} status
 * @property {string | null} reason Why the game is over.
 * @property {null} tables This package reads no endgame tables.
 * @property {true} [from_book]
 */

/**
 * @typedef {object} EngineOptions
 * @property {number} [skill] From 0 to 8, the default.
 * @property {number} [hash] Megabytes of transposition table; 64 by default.
 * @property {number} [seed] Fixes the choice of book moves and a weak level's errors.
 * @property {boolean} [book] Whether `play` uses the opening book, as it does by default.
 * @property {boolean} [ambitious] Whether `play` keeps pieces on when that costs little, as it does by default.
 */

/**
 * A search ends at the first limit that it meets, or after 3 seconds if none is given.
 * @typedef {object} SearchOptions
 * @property {number} [time] In seconds. It may be Infinity.
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {Moves} [only] The moves to consider.
 * @property {(soFar: Analysis) => void} [onProgress] Is called after each depth.
 * @property {AbortSignal} [signal] Ends the search, which then resolves with the best move so far.
 */

export {};

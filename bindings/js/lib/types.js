// The shapes of requests and answers, which api/ defines. An analysis has the fields of `damka analyze --json`.

/** @typedef {import("./built/declarations.js").Variant} Variant */
/** @typedef {import("./built/declarations.js").EngineOptions} EngineOptions */
/** @typedef {"white" | "black"} Colour */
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
 * What a certificate proves for the side that moves: its worst and its best result. Only `damka serve` has certificates.
 * @typedef {{result: string, at_least: string, at_most: string}} Proved
 */

/**
 * A move with its expected continuation.
 * @typedef {object} Line
 * @property {string[]} pv The move and the best play after it.
 * @property {number} score In men, for the side to move.
 * @property {number | null} plies_to_win The plies to a forced win; negative for a forced loss.
 * @property {boolean} proven The result is certain.
 * @property {{win: number, draw: number, loss: number}} chances Each from 0 to 1.
 * @property {Proved} [proved]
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
 * @property {Proved & {moves: (Proved & {move: string})[]}} [proved]
 */

/**
 * @template Progress
 * @typedef {object} Watching
 * @property {(soFar: Progress) => void} [onProgress] A search calls it after each depth.
 * @property {AbortSignal} [signal] Ends the call. A search then resolves with the best move so far.
 */

/**
 * A search ends at the first limit that it meets, or after 3 seconds if none is given. `time` is in seconds, and may be
 * Infinity. `only` names the moves to consider.
 * @typedef {{time?: number, depth?: number, nodes?: number, only?: Moves} & Watching<Analysis>} SearchOptions
 */

/**
 * What the error for bad input has. `translations` has the message by the tag of each language.
 * @typedef {{code: string, fields: Record<string, string>, message: string, translations: Record<string, string>}} Refusal
 */

/**
 * A game as a call takes it. Without `start`, which is a FEN, it has the usual start.
 * @typedef {{variant: string, start?: string, history?: string[]}} Place
 * @typedef {{
 *   variant: Variant, start: string, history: string[], fen: string, turn: Colour, status: Status, reason: string | null,
 *   legal_moves: Move[]
 * }} Description
 */

/**
 * All that a board on a screen needs. Its squares are algebraic, and `labels` has their numbers where players use those.
 * @typedef {{
 *   fen: string, turn: Colour, firstMover: Colour, pieces: Record<string, string>, labels: Record<string, number>,
 *   last: Routes | null, legal: Routes[], ending: Ending | null,
 *   book: {text: string, score: number, playable: boolean}[], tables: Probe | null
 * }} View
 * @typedef {{text: string, paths: string[][], captured: string[]}} Routes A move, with every path that the piece can take.
 * @typedef {{result: string, rule: string, moves?: number}} Ending
 * @typedef {{result: string, plies: number | null, spoiled: boolean, proven: boolean}} TableResult
 * @typedef {TableResult & {moves: (TableResult & {move: string})[]}} Probe Only `damka serve` has tables.
 */

/**
 * A game with its variations and notes. `items` are those of its PDN, in order, and a list among them is a variation.
 * @typedef {{variant: string, fen: string, firstMover: Colour, tags: string[][], items: Items, result: string}} GameTree
 * @typedef {({move?: string, setup?: string, mark?: string, nag?: number, comment?: string, lineComment?: string} | Items)[]} Items
 */

/**
 * One game of a file: as much of it as can be used, as clean PDN, and its fault if it has one.
 * @typedef {{game: GameHeading | null, fault: Fault | null}} ListedGame
 * @typedef {{variant: string, guessed: boolean, firstMover: Colour, tags: string[][], result: string, pdn: string}} GameHeading
 * @typedef {{message: string, translations?: Record<string, string>, text: string}} Fault
 */

/**
 * What a review says of a move. `before` and `after` are White's expected result, and `remark` is by language.
 * @typedef {{before: number, after: number, mark: string, remark: Record<string, string>, better: string[], refutation: string[]}} Note
 */

/**
 * @typedef {{name: string, label: Record<string, string>, type: string, range: number[] | null, value: string, per_search: boolean}} OptionInfo
 * @typedef {{
 *   name: string, known_variants: string[], variants: string[], variant: string, options: OptionInfo[],
 *   certificate?: {variant: string, fen: string}
 * }} About
 */

/**
 * The calls of `Engine.ask`. For `games`, `variant` is that of the games that name none, and `likely` only a guess at it.
 * @typedef {{
 *   about: {request: {}, answer: About},
 *   new_game: {request: {}, answer: null},
 *   describe: {request: Place & {play?: string}, answer: Description},
 *   position: {request: Place, answer: View},
 *   tables: {request: Place, answer: Probe | null},
 *   diagram: {request: Place, answer: string},
 *   analyze: {request: Place & {options?: object}, answer: Analysis},
 *   play: {request: Place & {options?: object}, answer: Analysis},
 *   games: {request: {variant?: string, likely?: string, encoding?: string}, answer: ListedGame[]},
 *   read: {request: string, answer: GameTree},
 *   write: {request: GameTree, answer: string},
 *   review: {request: GameTree, answer: Note[]},
 * }} Calls
 */

export {};

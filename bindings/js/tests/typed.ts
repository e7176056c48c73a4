// A user's TypeScript. It is compiled against the installed package, and never run.

import { type Analysis, Engine, Game, type Move, readPdn } from "damka";

const engine = await Engine.create({ skill: 3 });
const [game] = await readPdn("1. c3-d4 *");
const analysis: Analysis = await engine.analyze(game, { lines: 2, onProgress: (soFar) => soFar.depth.toFixed() });
game.play(analysis.best);
const moves: Move[] = game.legalMoves;
game.play(moves[0]);

// @ts-expect-error There is no such variant.
new Game("polish");
// @ts-expect-error Only `play` has a clock.
await engine.analyze(game, { clock: 1 });
await Engine.create({ ambitious: false, book_ply: 10 });
// @ts-expect-error The package has one thread.
await Engine.create({ threads: 2 });

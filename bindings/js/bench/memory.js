// The resident memory of the built package, as games and engines are made and dropped. Every second engine is
// never closed. Run it with node --expose-gc.

import { Engine, readPdn } from "damka";

const ROUNDS = 10_000;
/** A dropped engine ends only when it is collected, and a worker does not count as garbage. */
const ROUNDS_PER_COLLECTION = 10;

for (let done = 1; done <= ROUNDS; done++) {
  const [game] = await readPdn("1. c3-d4 {a note} f6-g5 *");
  const engine = await Engine.create({ hash: 1 });
  game.play((await engine.analyze(game, { depth: 2, signal: new AbortController().signal })).best);
  game.pdn();
  if (done % 2 === 0) await engine.close();
  if (done % ROUNDS_PER_COLLECTION === 0) globalThis.gc();
  if (done % (ROUNDS / 10) === 0) console.log(`${done} games and engines: ${process.memoryUsage.rss() >> 10} KB`);
}

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Engine, Game } from "damka";

// These engines are never closed, so the tests end only if an idle one lets Node exit.

test("an analysis is that of the command", async () => {
  const engine = await Engine.create();
  for (const variant of ["russian", "brazilian", "pool", "english"]) {
    const words = ["analyze", "--variant", variant, "--depth", "12", "--lines", "2", "--json"];
    const expected = JSON.parse(execFileSync("damka", words));
    await engine.newGame();
    const analysis = await engine.analyze(new Game(variant), { depth: 12, lines: 2 });
    assert.deepEqual(analysis, { ...expected, seconds: analysis.seconds });
  }
});

test("play uses the book of each variant, unless it is off", async () => {
  const [withBook, without] = [await Engine.create(), await Engine.create({ book: false })];
  for (const variant of ["english", "pool"]) {
    assert.equal((await withBook.play(new Game(variant), { clock: 60 })).from_book, true);
    assert.equal((await without.play(new Game(variant), { depth: 2 })).from_book, undefined);
  }
});

test("without ambition, play searches as analyze does", async () => {
  const game = new Game();
  game.play("c3-d4 b6-a5");
  const nodes = async (method, options) => {
    const engine = await Engine.create({ book: false, ...options });
    return (await engine[method](game, { depth: 12 })).nodes;
  };
  const analysed = await nodes("analyze");
  assert.equal(await nodes("play", { ambitious: false }), analysed);
  assert.notEqual(await nodes("play"), analysed);
});

test("every option of the player can be set", async () => {
  const { options } = await (await Engine.create({ ambitious: false, book_ply: 4 })).ask("about");
  const values = Object.fromEntries(options.map(({ name, value }) => [name, value]));
  assert.deepEqual([values.ambitious, values["book-ply"], values.book], ["false", "4", "true"]);
  await (await Engine.create(values)).close();
});

test("a review has a note for each move", async () => {
  const game = new Game();
  game.play("c3-d4 f6-g5 g3-h4 g5-f4 e3:g5 h6:f4");
  const shares = [];
  const notes = await (await Engine.create()).review(game, { onProgress: (share) => shares.push(share) });
  assert.equal(notes.length, 6);
  assert.equal(shares.at(-1), 1);
});

test("an abort gives the best move so far, even before the search has begun", async () => {
  const engine = await Engine.create();
  const controller = new AbortController();
  const onProgress = ({ depth }) => depth >= 5 && controller.abort();
  const endless = { time: Infinity, signal: controller.signal };
  assert.ok((await engine.analyze(new Game(), { ...endless, onProgress })).depth >= 5);
  assert.equal((await engine.analyze(new Game(), { ...endless, only: "a3-b4" })).best, "a3-b4");
});

test("calls wait their turn, each with the game as it was", async () => {
  const engine = await Engine.create();
  const game = new Game();
  const first = engine.analyze(game, { depth: 8 });
  game.play("c3-d4");
  const second = engine.analyze(game, { depth: 2 });
  assert.deepEqual([(await first).fen, (await second).fen], [new Game().fen, game.fen]);
});

test("bad options are named, and the engine works on", async () => {
  await assert.rejects(Engine.create({ skill: 9 }), { code: "NotInRange", message: /^skill: .* to 8/, fields: { text: "9", least: "0", most: "8" } });
  await assert.rejects(Engine.create({ skill: 9 }), { stack: /^Error: skill: / });
  await assert.rejects(Engine.create({ hash: 5000 }), /5000 MB/);
  await assert.rejects(Engine.create({ threads: 2 }), /no option 'threads'/);
  assert.throws(() => new Engine(), /Engine.create/);
  const engine = await Engine.create();
  await assert.rejects(engine.analyze(new Game(), { depht: 3 }), /no option 'depht'/);
  await assert.rejects(engine.analyze(new Game(), { time: NaN }), /time: 'NaN' is not/);
  await assert.rejects(engine.analyze("W:Wa1:Bh8"), /expected a Game/);
  await assert.rejects(engine.review("1. c3-d4"), /expected a Game/);
  await assert.rejects(engine.analyze(new Game(), 0.05), /options as an object/);
  await assert.rejects(engine.analyze(new Game(), { signal: new AbortController() }), /controller.signal/);
  await assert.rejects(engine.analyze(new Game(), { time: Infinity, onProgress: () => assert.fail("mine") }), /mine/);
  assert.equal((await engine.analyze(new Game(), { depth: 3 })).depth, 3);
});

test("closing ends a search, and refuses later ones", async () => {
  const engine = await Engine.create();
  await assert.rejects(engine.analyze(new Game(), { time: Infinity, onProgress: () => engine.close() }), /closed/);
  await assert.rejects(engine.newGame(), /closed/);
  await engine.close();
});

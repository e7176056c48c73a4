import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Game, readPdn } from "damka";

const ANNOTATED = '[White "Соков"]\n[Black "Коврижкин"]\n1. cd4 {центр} ba5 (1... fg5) 2. bc3 {later} 1-0';

test("a legal move has its path and captures, and can be played and taken back", () => {
  const game = new Game("russian", "W:Wb6:Bc7,g5");
  const capture = { move: "b6:h4", path: ["b6", "d8", "h4"], captured: ["c7", "g5"], crowns: true, fen: "B:WKh4:B" };
  game.legalMoves[0].path.shift();
  assert.deepEqual(game.legalMoves, [capture]);
  game.play(capture);
  assert.deepEqual([game.status, game.turn, game.history], ["white-wins", "black", ["b6:h4"]]);
  assert.deepEqual([game.undo(), game.undo(), game.status], ["b6:h4", null, "playing"]);
});

test("bad input is named and changes nothing", async () => {
  const game = new Game();
  assert.throws(() => new Game("polish"), /polish/);
  assert.throws(() => new Game("russian", "W:Wa2:Bb8"), /FEN.*a2/);
  assert.throws(() => game.play("c3-d4 d4-e5"), /d4-e5/);
  assert.throws(() => game.play(null), /game is over/);
  assert.throws(() => game.play(), TypeError);
  await assert.rejects(readPdn("games.pdn"), /no game/);
  await assert.rejects(readPdn(7), TypeError);
  assert.deepEqual(game.history, []);
});

test("a game works behind a proxy, and its copy goes its own way", () => {
  const game = new Proxy(new Game("english"), {});
  game.play("11-15");
  const twin = game.copy();
  twin.play("23-19");
  twin.tags.Event = "twin";
  assert.deepEqual([game.history, game.tags, twin.history], [["11-15"], {}, ["11-15", "23-19"]]);
});

test("PDN is read from text, bytes and files", async () => {
  const inWindows1251 = (letter) => letter.charCodeAt(0) - (letter > "~" ? 0x350 : 0);
  const bytes = Uint8Array.from(ANNOTATED, inWindows1251);
  for (const source of [ANNOTATED, bytes, bytes.buffer, new DataView(bytes.buffer), new Blob([bytes])]) {
    const [game] = await readPdn(source);
    assert.deepEqual([game.tags.White, game.history], ["Соков", ["c3-d4", "b6-a5", "b2-c3"]]);
  }
});

test("an encoding is named as in the standard", async () => {
  const letters = [
    ["macintosh", [0x9f], "ü"],
    ["euc-kr", [0xb1, 0xe8], "김"],
    ["euc-jp", [0xbb, 0xb3], "山"],
    ["iso-8859-16", [0xaa], "Ș"],
  ];
  for (const [encoding, bytes, letter] of letters) {
    const [game] = await readPdn(new Blob(['[White "', Uint8Array.from(bytes), '"] 1. c3-d4 *']), { encoding });
    assert.equal(game.tags.White, letter);
  }
});

test("notes are written back up to the move taken back", async () => {
  const [game] = await readPdn(ANNOTATED);
  game.undo();
  game.play("g3-h4");
  assert.ok(game.pdn().endsWith("1. c3-d4 {центр} b6-a5 (1... f6-g5) 2. g3-h4 *\n"));
  assert.equal(JSON.parse(JSON.stringify(game)), game.pdn());
});

test("a faulty game is thrown or passed over", async () => {
  const text = '[Event "a"]\n1. c3-c5 *\n\n[Event "b"]\n1. c3-d4 *';
  await assert.rejects(readPdn(text), /line 2, game 1/);
  const errors = [];
  const games = await readPdn(text, { onError: (error) => errors.push(error) });
  assert.deepEqual([games.length, games[0].tags.Event, errors.length], [1, "b", 1]);
});

test("each game of a mixed file has its own rules", async () => {
  const errors = [];
  const games = await readPdn(await readFile("mixed.pdn"), { onError: (error) => errors.push(error) });
  assert.deepEqual(games.map((game) => game.variant), ["russian", "english", "brazilian", "pool"]);
  assert.deepEqual(errors.map((error) => error.message.includes("GameType 22 is not supported")), [true]);
});

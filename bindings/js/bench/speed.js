// The built package's speed against that of the `damka` on the PATH with AVX2, in alternating searches.

import { execFileSync } from "node:child_process";

import { Engine, Game } from "damka";

const NODES = 3_000_000;
const POSITIONS = [
  ["russian", "W:Wa1,c1,e1,g1,b2,d2,f2,h2,a3,e3,g3,d4:Bg5,b6,d6,h6,a7,c7,e7,g7,b8,d8,f8,h8"],
  ["russian", "W:Wc1,e1,f2,a3,c3,e3,g3,d4:Ba5,g5,b6,d6,h6,c7,e7,f8"],
  ["russian", "W:Wa3,e3,g3,h2,Kc1:Ba7,b6,f6,h6,Kd8"],
  ["english", "B:W21-32:B1-12"],
];

const engine = await Engine.create();
const seconds = { native: 0, wasm: 0 };
// The first round lets the compiler warm up, and is not counted.
for (let round = 0; round <= 3; round++) {
  for (const [variant, fen] of POSITIONS) {
    const words = ["analyze", fen, "--variant", variant, "--nodes", String(NODES), "--json"];
    const native = JSON.parse(execFileSync("damka", words, { env: { ...process.env, DAMKA_CPU: "avx2" } }));
    await engine.newGame();
    const wasm = await engine.analyze(new Game(variant, fen), { nodes: NODES });
    if (wasm.nodes !== native.nodes || wasm.depth !== native.depth) throw new Error(`the searches of ${fen} differ`);
    if (round === 0) continue;
    seconds.native += native.seconds;
    seconds.wasm += wasm.seconds;
  }
}
console.log(`${(seconds.native / seconds.wasm).toFixed(2)} times the native speed`, seconds);

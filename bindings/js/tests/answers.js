// Prints real answers as TypeScript, in which a field that the declared types lack or add is an error.

import { Engine } from "damka";

const engine = await Engine.create();
const place = { variant: "english", history: ["11-15"] };
const pdn = '[Event "E"] 1. c3-d4! $1 {note} (1. a3-b4) f6-e5 %line\n 2. d4:f6 *';
const tree = await engine.ask("read", pdn);
const requests = [
  ["about", {}],
  ["new_game", {}],
  ["describe", { ...place, play: "22-18" }],
  ["position", place],
  ["position", { variant: "russian", start: "W:Wa1:Bb2", history: ["a1:c3"] }],
  ["tables", place],
  ["diagram", place],
  ["analyze", { ...place, options: { depth: 2 } }],
  ["play", place],
  ["games", { likely: "russian" }],
  ["read", pdn],
  ["write", tree],
  ["review", tree],
];
const bytes = new TextEncoder().encode(`${pdn}\n\n[Event "F"] 1. c3-d4 a1-a2 *`).buffer;

console.log('import type { Calls, Refusal } from "damka";');
for (const [name, request] of requests) {
  console.log(`(${JSON.stringify(await engine.ask(name, request, { bytes }))}) satisfies Calls["${name}"]["answer"];`);
}
const error = await engine.ask("position", { variant: "polish" }).catch((thrown) => thrown);
console.log(`(${JSON.stringify({ ...error, message: error.message })}) satisfies Refusal;`);

// Damka, an engine for Russian, Brazilian, Pool and English draughts.

import initialize from "./built/damka.js";
import { module } from "./downloads.js";

export { Engine } from "./engine.js";
export { Game } from "./game.js";
export { readPdn } from "./read-pdn.js";
export * from "./types.js";

await initialize({ module_or_path: module });

// Node's own modules, or undefined in a browser. They are not imported, so that bundlers do not look for them.

export const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
export const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

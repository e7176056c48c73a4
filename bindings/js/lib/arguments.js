// Arguments as the WebAssembly module takes them. It checks the values.

/**
 * @template {object} T
 * @param {T} options
 */
export function checkedOptions(options) {
  if (typeof options !== "object" || options === null) throw new TypeError("expected the options as an object");
  return options;
}

/**
 * Leaves out the options that are null or undefined.
 * @param {object} options
 */
export function optionsText(options) {
  const given = Object.entries(options).filter(([, value]) => value != null);
  return JSON.stringify(Object.fromEntries(given.map(([name, value]) => [name, String(value)])));
}

/** @param {import("./types.js").Moves} moves */
export function movesText(moves) {
  const texts = [moves].flat().map((move) => (typeof move === "string" ? move : move?.move));
  if (texts.some((text) => typeof text !== "string")) throw new TypeError("expected a move, or its text");
  return texts.join(" ");
}

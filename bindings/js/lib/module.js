// Arguments as the WebAssembly module takes them, and its errors. It checks the values.

import { answer } from "./built/damka.js";

/** @param {unknown} request Half a character, as cutting an emoji leaves, is no JSON to the module. */
export const requestText = (request) => JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));

/**
 * Leaves out the options that are null or undefined. The others become text, since JSON has no Infinity.
 * @param {object} options
 */
export function asTexts(options) {
  const given = Object.entries(checkedOptions(options)).filter(([, value]) => value != null);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

/**
 * @template {object} T
 * @param {T} options
 */
export function checkedOptions(options) {
  if (typeof options !== "object" || options === null) throw new TypeError("expected the options as an object");
  return options;
}

/** @param {import("./types.js").Moves} moves */
export function movesText(moves) {
  const texts = [moves].flat().map((move) => (typeof move === "string" ? move : move?.move));
  if (texts.some((text) => typeof text !== "string")) throw new TypeError("expected a move, or its text");
  return texts.join(" ");
}

/** @param {unknown} thrown The module throws its refusals as JSON. */
export function asError(thrown) {
  if (typeof thrown !== "string") return thrown;
  const { message, ...details } = JSON.parse(thrown);
  return Object.assign(new Error(message), details);
}

/** @type {<T>(work: () => T) => T} */
export function withErrors(work) {
  try {
    return work();
  } catch (thrown) {
    throw asError(thrown);
  }
}

/** @type {(name: string, request: unknown) => any} A call that needs no worker. */
export const askAtOnce = (name, request) => JSON.parse(withErrors(() => answer(name, requestText(request))));

// A position or a game in a link. It is all after the #, which a browser sends to no server.

import { t } from "../words/translate.js";

const VERSION = "1";
/** A pasted link, which a mail program may have put in angle brackets and broken into lines. */
const PASTED_LINK = /^[^#\s]*(#v=[^>]*)/;
/** PDN that Damka has written starts with a tag, and ends with a result and a line break. */
const PDN_END = /\s(\*|[\d½/]+-[\d½/]+|1\/2)\n$/;

/** @typedef {{variant: string | null, text: string, mayBeCut: boolean}} Link */

/** @param {string} text */
const byteLength = (text) => String(new TextEncoder().encode(text).length);

/** @type {(variant: string, text: string) => string} `text` is a FEN or PDN. It comes last, so any cut shortens it. */
export function linkTo(variant, text) {
  const fields = new URLSearchParams({ v: VERSION, length: byteLength(text), variant, text });
  return new URL(`#${fields}`, location.href).href;
}

/** @type {(hash: string) => Link | null} */
export function parseLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const [version, length, variant, text] = ["v", "length", "variant", "text"].map((name) => fields.get(name));
  if (version === null) return null;
  if (version && version !== VERSION) throw new Error(t("newerLink"));
  const endsInEscape = /%.?$/.test(hash);
  if (!text || (length !== null && (length !== byteLength(text) || endsInEscape))) throw new Error(t("cutLink"));
  return { variant, text, mayBeCut: length === null && text.startsWith("[") && text.includes("\n") && !PDN_END.test(text) };
}

/** @param {string} text Whether it is a whole game as Export writes it. */
export const isExported = (text) => /^\[GameType "/m.test(text) && PDN_END.test(text);

/** @param {string} text */
export function pastedLink(text) {
  const hash = PASTED_LINK.exec(text.trim())?.[1];
  return hash ? parseLink(hash.replace(/\s/g, "")) : null;
}

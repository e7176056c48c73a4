// A position or a game in a link. It is all after the #, which a browser sends to no server.

import { t } from "../words/translate.js";

const VERSION = "1";

/** @type {(variant: string, text: string) => string} `text` is a FEN or PDN. */
export const linkTo = (variant, text) => new URL(`#${new URLSearchParams({ v: VERSION, variant, text })}`, location.href).href;

/** @param {string} hash */
export function parseLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== VERSION) throw new Error(t("newerLink"));
  return { variant: fields.get("variant"), text: fields.get("text") ?? "" };
}

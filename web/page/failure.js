// What a back end may fail with.

import { t } from "./words/translate.js";

/** @param {any} error Whether the back end has said no, with a code and the words for it. */
export const isRefusal = (error) => Boolean(error?.translations);

/** The back end does not answer. */
export class Unreachable extends Error {
  constructor() {
    super(t("unreachable"));
  }
}

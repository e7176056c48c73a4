// What a back end may fail with.

import { t } from "./words/translate.js";

/** The back end has said no, and why. */
export class Refusal extends Error {
  /** @param {import("damka").Refusal} refusal */
  constructor({ code, message, translations }) {
    super(message);
    this.code = code;
    this.translations = translations;
  }
}

/** The back end does not answer. */
export class Unreachable extends Error {
  constructor() {
    super(t("unreachable"));
  }
}

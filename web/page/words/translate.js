// Puts the page's texts and the back end's errors into its language.

import { TEXTS } from "./texts.js";

export const LANGUAGES = Object.keys(TEXTS);

const language = () => document.documentElement.lang;

/** @type {(key: string, values?: Record<string, unknown>, tag?: string) => string} */
export function t(key, values = {}, tag = language()) {
  const texts = TEXTS[tag] ?? TEXTS.en;
  return Object.hasOwn(texts, key) ? texts[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name])) : key;
}

/** @param {any} error An error, or the fault of a stored game. */
export function errorText(error) {
  if (error instanceof DOMException) return t("browserRefused", { cause: error.name });
  return String(error?.translations?.[language()] ?? error?.message ?? error);
}

/** @param {string} tag */
export function translatePage(tag) {
  document.documentElement.lang = tag;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = t(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("button, input")) element.setAttribute("title", label);
    if (element.matches("textarea, [type=search]")) element.setAttribute("placeholder", label);
  }
}

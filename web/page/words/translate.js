// Puts the page's texts into its language.

import { TEXTS } from "./texts.js";

export const isRussian = () => document.documentElement.lang === "ru";

/** @type {(key: string, ...values: unknown[]) => string} */
export function t(key, ...values) {
  const text = Object.hasOwn(TEXTS, key) ? TEXTS[key][isRussian() ? 1 : 0] : key;
  return text.replace(/\{(\d)\}/g, (_, place) => String(values[place]));
}

/** @param {string} language */
export function translatePage(language) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = t(element.getAttribute("data-text") ?? "");
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = t(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("button, input")) element.setAttribute("title", label);
    if (element.matches("textarea, [type=search]")) element.setAttribute("placeholder", label);
  }
}

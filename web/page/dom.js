// Small helpers for building the page. Text is always added as text, never as markup.

import { errorText, t } from "./words/translate.js";

/** @type {(id: string) => HTMLElement} */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id An input, select, textarea or button. */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @typedef {Record<string, string | number>} Attributes */

/** @type {<E extends Element>(element: E, attributes: Attributes, children: (Node | string)[]) => E} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(action: (event: MouseEvent) => void, ...children: (Node | string)[]) => HTMLElement} */
export function button(action, ...children) {
  const made = html("button", { type: "button" }, ...children);
  made.onclick = action;
  return made;
}

/** @type {(id: string, options: string[][], chosen: string) => void} Each option is a value and its text. */
export function setOptions(id, options, chosen) {
  byId(id).replaceChildren(...options.map(([value, text]) => html("option", { value }, text)));
  if (options.some(([value]) => value === chosen)) field(id).value = chosen;
}

/** @param {string[]} variants */
export const variantOptions = (variants) => variants.map((name) => [name, t(name)]);

/** @param {string} id */
export const clearError = (id) => byId(id).replaceChildren();

/** @type {(id: string, work: () => Promise<unknown>) => Promise<unknown>} The page's own notice would be behind a dialog. */
export function showingErrorsIn(id, work) {
  clearError(id);
  return work().catch((error) => (byId(id).textContent = errorText(error)));
}

/** @type {(action: () => void) => (event: MouseEvent) => void} The second click of a double click does nothing. */
export const onceAClick = (action) => (event) => event.detail < 2 && action();

/** @type {(id: string) => Promise<boolean>} Shows a dialog, and says whether its button with the value "yes" has closed it. */
export function isConfirmed(id) {
  const box = dialog(id);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => (box.onclose = () => resolve(box.returnValue === "yes")));
}

/** @type {(question: string, yes: string) => Promise<boolean>} */
export function confirm(question, yes) {
  byId("confirm-question").textContent = question;
  byId("confirm-yes").textContent = yes;
  return isConfirmed("confirm-dialog");
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-pdn" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

let noticeTimer = 0;

/** @param {string} message Shown for some seconds, or until the user does something else. */
export function notify(message) {
  const notice = byId("notice");
  notice.textContent = message;
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(dismissNotice, 8000);
}

export function dismissNotice() {
  byId("notice").hidden = true;
}

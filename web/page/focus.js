// Hands the focus on when its control is disabled, hidden or redrawn. The browser would drop it to the top of the page.

import { byId } from "./dom.js";

/** @type {HTMLElement | null} */
let lastFocused = null;

/** @param {Element | null | undefined} element */
const isUsable = (element) => Boolean(element?.getClientRects().length && !element.matches(":disabled, [inert] *"));

/** @param {HTMLElement} lost Its redrawn self, the control that its `data-then` names, or one that is always there. */
function heirOf(lost) {
  const openDialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const named = [lost.id, lost.dataset.then].map((id) => document.getElementById(id ?? ""));
  const lastResort = openDialog ? [...openDialog.querySelectorAll("select, button")] : [byId("moves"), byId("mode-edit")];
  return /** @type {HTMLElement | undefined} */ ([...named, ...lastResort].find(isUsable));
}

function keepFocus() {
  const isElsewhere = document.activeElement !== lastFocused && document.activeElement !== document.body;
  if (lastFocused && !isElsewhere && !isUsable(lastFocused)) heirOf(lastFocused)?.focus({ preventScroll: true });
}

addEventListener("focusin", ({ target }) => (lastFocused = target instanceof HTMLElement ? target : null));
const attributeFilter = ["disabled", "hidden", "inert", "open", "data-shows"];
new MutationObserver(keepFocus).observe(document.body, { subtree: true, childList: true, attributeFilter });

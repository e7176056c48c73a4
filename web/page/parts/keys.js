// The keys that work anywhere on the page, and what any key or press does.

import { byId, dismissNotice } from "../dom.js";
import { state } from "../state.js";
import { cancelEntry } from "./board.js";
import { walk } from "./moves.js";

/** @param {KeyboardEvent} event The id of the button that it stands for. In a Cyrillic layout, letters go by their place. */
function buttonOf({ code, key, ctrlKey, metaKey, shiftKey }) {
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (!ctrlKey && !metaKey) return letter === "F" ? "flip" : undefined;
  if (state.mode === "edit") return undefined;
  return { Z: shiftKey ? "redo" : "undo", Y: "redo" }[letter];
}

addEventListener("pointerdown", dismissNotice, { capture: true });

/** @param {KeyboardEvent} event While a refused move is typed again, the list of the legal ones is still of use. */
function dismissOnKey({ target, key }) {
  if (target !== byId("type-move") || key === "Enter") dismissNotice();
}

addEventListener("keydown", dismissOnKey, { capture: true });

addEventListener("keydown", (event) => {
  const { key, repeat, altKey, ctrlKey, metaKey } = event;
  const target = event.target instanceof Element ? event.target : null;
  if (key === "Escape") cancelEntry();
  // A held key must not delete or take back move after move.
  if (repeat && key === "Enter" && target?.matches(".actions button")) event.preventDefault();
  const isTyping = target?.closest("input:not([type=checkbox]), select, textarea, dialog");
  if (isTyping || altKey) return;
  const id = buttonOf(event);
  if (id) byId(id).click();
  if (id || (state.mode !== "edit" && !ctrlKey && !metaKey && walk(key))) event.preventDefault();
});

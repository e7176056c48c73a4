// The move list, with variations, and the ways to walk through it.

import { button, byId, html } from "../dom.js";
import { isRemark, isStep, isVariation } from "../game/game.js";
import { commentOf, endOf, moveNumber } from "../game/tree.js";
import { goTo } from "../open-game.js";
import { gameKey, state, watch } from "../state.js";
import { errorText, t } from "../words/translate.js";

/** @type {Record<number, string>} The signs of the usual numeric annotations. */
const NAGS = {
  1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!",
  10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+",
};

const list = byId("moves");

/** @param {Step} step */
const nodeOf = (step) => state.tree.nodes.get(step.id) ?? state.tree.root;

/** @param {Remark} remark */
const signOf = ({ mark = "", nag }) => (nag === undefined ? mark : (NAGS[nag] ?? ` $${nag}`));

/** @type {(node: TreeNode, number?: string) => HTMLElement} */
function stepButton(node, number = "") {
  const signs = node.remarks.map(signOf).join("");
  const made = button(() => goTo(nodeOf(node.step)), node.step.move ? number + node.step.move + signs : t("setupStep"));
  const mark = state.game.review[node.id]?.mark;
  if (mark && !signs.includes(mark)) made.append(html("b", { "data-mark": mark }, mark));
  return Object.assign(made, { id: `step-${node.id}`, tabIndex: -1 });
}

/** @type {(remark: Remark) => HTMLElement[]} */
const commentElements = (remark) => (commentOf(remark) ? [html("i", {}, ` ${commentOf(remark)} `)] : []);

/** @type {(line: Line) => (HTMLElement | string)[]} */
function variation(line) {
  let needsNumber = true;
  return line.flatMap((item) => {
    if (isRemark(item)) return commentElements(item);
    const isNumbered = needsNumber;
    needsNumber = isVariation(item);
    if (isVariation(item)) return ["(", ...variation(item), ")"];
    const node = nodeOf(item);
    return [stepButton(node, isNumbered || node.ply % 2 ? `${moveNumber(node.ply - 1)} ` : "")];
  });
}

/** @type {(children: (HTMLElement | string)[]) => void} */
function addNote(children) {
  if (children.length) list.append(html("div", { class: "note" }, ...children));
}

/** @param {TreeNode} node */
function addMainMove(node) {
  const isReply = node.ply % 2 === 0;
  if (!isReply || !list.lastElementChild?.matches(".row")) {
    const number = html("span", { class: "number" }, String(Math.ceil(node.ply / 2)));
    list.append(html("div", { class: "row" }, number, ...(isReply ? [html("span", {}, "…")] : [])));
  }
  list.lastElementChild?.append(stepButton(node));
}

function showMoves() {
  const { items, fault } = state.game;
  if (list.contains(document.activeElement)) list.focus();
  list.replaceChildren();
  for (const item of items) {
    if (isVariation(item)) addNote(variation(item));
    else if (!isStep(item)) addNote(commentElements(item));
    else if (item.move) addMainMove(nodeOf(item));
    else addNote([stepButton(nodeOf(item))]);
  }
  if (!fault) return;
  const original = html("details", {}, html("summary", {}, t("asWritten")), html("pre", {}, fault.text));
  addNote([html("span", { class: "fault" }, t("faulty", { cause: errorText(fault) })), original]);
}

function showCurrent() {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = document.getElementById(`step-${state.nodeId}`);
  current?.setAttribute("aria-current", "true");
  if (current) list.setAttribute("aria-activedescendant", current.id);
  else list.removeAttribute("aria-activedescendant");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}

// A comment or a variation may give away the answer to a try.
watch(() => [state.trial], () => list.classList.toggle("bare", state.trial !== null));
watch(() => [gameKey(), state.language], showMoves);
watch(() => [gameKey(), state.language, state.nodeId, state.mode], showCurrent);

/** @param {number} step The move played instead of this one, further up or down the list. */
function sibling(step) {
  const siblings = state.node.parent?.children ?? [];
  return siblings[siblings.indexOf(state.node) + step];
}

/** @type {Record<string, () => TreeNode | null | undefined>} */
const DESTINATIONS = {
  Home: () => state.tree.root,
  ArrowLeft: () => state.node.parent,
  ArrowRight: () => state.node.children[0],
  End: () => endOf(state.node),
  ArrowUp: () => sibling(-1),
  ArrowDown: () => sibling(1),
};

/** @param {string} key Says whether it is one that walks through the game. */
export function walk(key) {
  const node = DESTINATIONS[key]?.();
  if (node) goTo(node);
  return key in DESTINATIONS;
}

for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End" })) {
  byId(id).onclick = () => walk(key);
}

// Draws the board and turns clicks, drags and keys into moves from the back end's list.

import { byId, html, svg } from "../dom.js";
import { t } from "../words/translate.js";

/**
 * @typedef {{
 *   pieces: Record<string, string>, labels: Record<string, number>, flipped: boolean,
 *   last?: Routes | null, legal?: Routes[], onMove?: (move: Routes) => void, onSquare?: (square: string) => void
 * }} Scene
 */

const FILES = "abcdefgh";
const STEP_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 170;
const element = byId("board");
const overlay = svg("svg", { class: "overlay", viewBox: "0 0 80 80", "aria-hidden": "true" });
const arrows = svg("g");
/** @type {Map<string, HTMLElement>} */
const squares = new Map();
/** @type {Map<string, SVGElement>} */
const pieces = new Map();
/** @type {Scene} */
let scene = { pieces: {}, labels: {}, flipped: false };
/** @type {string[]} The chosen piece's square, then the landings entered so far. */
let entered = [];
/** @type {SVGElement | undefined} */
let held;

/** @param {string} square Its column and row on the screen. */
function cell(square) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return scene.flipped ? [7 - file, rank] : [file, 7 - rank];
}

/** @type {(column: number, row: number) => string} */
const squareAt = (column, row) => (scene.flipped ? `${FILES[7 - column]}${row + 1}` : `${FILES[column]}${8 - row}`);

/** @param {number[]} cell */
const shift = ([column, row]) => `translate(${column * 100}%, ${row * 100}%)`;

/** @param {string} letter */
export function pieceImage(letter) {
  const mark = "WB".includes(letter)
    ? svg("path", { class: "crown", d: "M33 59l-5-25 14 10 8-17 8 17 14-10-5 25z" })
    : svg("path", { class: "ring", d: "M50 23a26 23.5 0 1 0 .1 0zM50 33a15 13.5 0 1 0 .1 0z" });
  return svg(
    "svg",
    { class: `piece ${"wW".includes(letter) ? "white" : "black"}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("ellipse", { class: "shadow", cx: 51, cy: 58, rx: 40, ry: 36 }),
    svg("ellipse", { class: "side", cx: 50, cy: 54, rx: 39, ry: 35.5 }),
    svg("ellipse", { class: "top", cx: 50, cy: 46.5, rx: 39, ry: 35.5 }),
    mark,
  );
}

/** @param {string[]} steps The routes that begin with them. */
function routes(steps) {
  const all = (scene.legal ?? []).flatMap((move) => move.paths.map((path) => ({ move, path })));
  return all.filter(({ path }) => steps.every((square, place) => path[place] === square));
}

function mark() {
  const targets = entered.length ? routes(entered).map(({ path }) => path[entered.length]) : [];
  const forced = entered.length ? [] : routes([]).filter(({ move }) => move.captured.length).map(({ path }) => path[0]);
  for (const [name, square] of squares) {
    square.classList.toggle("last", scene.last?.paths[0].includes(name) ?? false);
    square.classList.toggle("chosen", entered.includes(name));
    square.classList.toggle("target", targets.includes(name));
    square.classList.toggle("forced", forced.includes(name));
  }
  for (const [name, piece] of pieces) {
    const square = name === entered[0] ? entered[entered.length - 1] : name;
    piece.style.transform = shift(cell(square));
  }
}

/** @param {string} square Chooses a piece, adds a jump, or finishes the move. */
function press(square) {
  scene.onSquare?.(square);
  const onward = entered.length ? routes([...entered, square]) : [];
  const ending = entered.length && square !== entered.at(-1) ? routes(entered).filter(({ path }) => path.at(-1) === square) : [];
  const finished = onward.length ? onward.filter(({ path }) => path.length === entered.length + 1) : ending;
  if (new Set(finished.map(({ move }) => move)).size === 1) {
    const [{ move, path }] = finished;
    entered = [path[0], square];
    scene.legal = [];
    mark();
    scene.onMove?.(move);
    return;
  }
  if (onward.length) entered.push(square);
  else if (square !== entered.at(-1) && !ending.length) entered = routes([square]).length ? [square] : [];
  mark();
}

/** @param {PointerEvent} event */
function pointed(event) {
  const box = element.getBoundingClientRect();
  return [((event.clientX - box.left) / box.width) * 8, ((event.clientY - box.top) / box.height) * 8];
}

/** @param {PointerEvent} event */
function squareUnder(event) {
  const [column, row] = pointed(event).map(Math.floor);
  return squareAt(column, row);
}

element.addEventListener("pointerdown", (event) => {
  const square = squareUnder(event);
  if (event.button !== 0 || !squares.has(square)) return;
  press(square);
  held = entered.at(-1) === square && scene.legal?.length ? pieces.get(entered[0]) : undefined;
  held?.classList.add("held");
  element.setPointerCapture(event.pointerId);
});
// A mouse puts the focus on no square, and takes it out of a text box, so that the arrow keys walk through the game.
element.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement?.matches("input, textarea, .square")) byId("moves").focus({ preventScroll: true });
});
element.addEventListener("pointermove", (event) => {
  if (held) held.style.transform = shift(pointed(event).map((it) => Math.min(Math.max(it, 0), 8) - 0.5));
});
element.addEventListener("pointerup", release);
element.addEventListener("pointercancel", release);

/** @param {PointerEvent} event */
function release(event) {
  if (!held) return;
  held.classList.remove("held");
  held = undefined;
  const square = squareUnder(event);
  const isOccupied = square in scene.pieces && square !== entered[0];
  if (event.type === "pointerup" && square !== entered.at(-1) && !isOccupied) press(square);
  mark();
}

/** @type {(event: KeyboardEvent, name: string) => void} */
function onKey(event, name) {
  const [column, row] = cell(name);
  const sideways = column % 2 ? column - 1 : column + 1;
  /** @type {Record<string, string>} */
  const neighbours = {
    ArrowLeft: squareAt(column - 2, row),
    ArrowRight: squareAt(column + 2, row),
    ArrowUp: squareAt(sideways, row - 1),
    ArrowDown: squareAt(sideways, row + 1),
  };
  if (event.key === "Enter" || event.key === " ") press(name);
  else if (event.key in neighbours) squares.get(neighbours[event.key])?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

for (let place = 0; place < 64; place++) {
  const [file, rank] = [place % 8, 8 - Math.floor(place / 8)];
  if ((file + rank) % 2 === 0) continue;
  const name = `${FILES[file]}${rank}`;
  const square = html("button", { class: "square", "data-square": name, tabindex: name === "c3" ? 0 : -1 });
  square.onkeydown = (event) => onKey(event, name);
  square.onfocus = () => squares.forEach((it) => (it.tabIndex = it === square ? 0 : -1));
  squares.set(name, square);
}
element.append(...squares.values(), overlay);

function coordinates() {
  return [...FILES].flatMap((_, place) => [
    svg("text", { x: place * 10 + 0.4, y: 79.5, class: place % 2 ? "on-light" : "on-dark" }, squareAt(place, 7)[0]),
    svg("text", { x: 78.7, y: place * 10 + 1.8, class: place % 2 ? "on-light" : "on-dark" }, squareAt(7, place)[1]),
  ]);
}

/**
 * @param {Scene} next
 * @param {boolean} [moved] The last move has just been played.
 */
export function show(next, moved = false) {
  const byHand = entered.length > 1;
  const duration = STEP_MS * ((next.last?.paths[0].length ?? 1) - 1);
  for (const [name, piece] of pieces) {
    const fades = moved && next.last?.captured.includes(name);
    if (fades) piece.animate({ opacity: [1, 1, 0] }, byHand ? STEP_MS : duration + STEP_MS).onfinish = () => piece.remove();
    else piece.remove();
  }
  [scene, entered, held] = [next, [], undefined];
  pieces.clear();
  for (const [name, square] of squares) {
    const letter = scene.pieces[name];
    square.style.transform = shift(cell(name));
    square.dataset.number = String(scene.labels[name] ?? "");
    square.ariaLabel = `${scene.labels[name] ?? name}, ${t(letter ?? "empty")}`;
    if (letter) pieces.set(name, element.appendChild(pieceImage(letter)));
  }
  arrows.replaceChildren();
  overlay.replaceChildren(...(Object.keys(scene.labels).length ? [] : coordinates()), arrows);
  mark();
  const path = scene.last?.paths[0];
  if (!path || !moved || byHand) return;
  const transform = path.map((it) => shift(cell(it)));
  pieces.get(path[path.length - 1])?.animate({ transform }, { duration, easing: "ease-in-out" });
}

export function focusBoard() {
  [...squares.values()].find((square) => square.tabIndex === 0)?.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest" });
}

/** Takes no more moves until the next `show`. */
export function freeze() {
  scene = { ...scene, legal: [], onSquare: undefined };
  arrows.replaceChildren();
}

/** Puts back a piece whose move is half entered. */
export function cancelEntry() {
  if (!scene.legal?.length) return;
  held?.classList.remove("held");
  [entered, held] = [[], undefined];
  mark();
}

/** @param {(Routes | undefined)[]} moves The best first. */
export function showArrows(moves) {
  const drawn = moves.map((move, rank) => {
    if (!move) return "";
    const points = move.paths[0].map((square) => cell(square).map((it) => it * 10 + 5));
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const angle = Math.atan2(y - fromY, x - fromX);
    points[points.length - 1] = [x - 3 * Math.cos(angle), y - 3 * Math.sin(angle)];
    const head = svg("path", { d: "M0.5 0l-4-2.4v4.8z", transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` });
    return svg("g", { class: rank ? "arrow lesser" : "arrow" }, svg("polyline", { points: points.join(" ") }), head);
  });
  arrows.replaceChildren(...drawn.reverse());
}

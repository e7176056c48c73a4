// White's expected score over the main line, with the move numbers and the review's marks.

import { byId, svg } from "../dom.js";
import { numberedMove, pathTo, reviewedValue } from "../game/tree.js";
import { goTo } from "../open-game.js";
import { gameKey, state, watch } from "../state.js";
import { t } from "../words/translate.js";

/** @typedef {{node: TreeNode, x: number, y: number}} Point */

const WIDTH = 360;
const PLOT_HEIGHT = 60;
const AXIS_HEIGHT = 14;
/** Keeps the dots and numbers at the edges whole. */
const MARGIN = 6;
const MOST_NUMBERS = 10;

/** @param {number} expected */
const heightOf = (expected) => MARGIN + (1 - expected) * (PLOT_HEIGHT - 2 * MARGIN);

/** @type {(line: TreeNode[], x: (node: TreeNode) => number) => SVGElement[]} */
function numbers(line, x) {
  const every = [1, 2, 5, 10, 20, 50, 100].find((moves) => line.length / 2 / moves <= MOST_NUMBERS) ?? 500;
  const numbered = line.filter(({ step, ply }) => step.move && (ply + 1) % (2 * every) === 0);
  return numbered.map((node) => svg("text", { x: x(node), y: PLOT_HEIGHT + AXIS_HEIGHT - 3 }, String((node.ply + 1) / 2)));
}

/** @param {Point[]} known Black's and White's, where the review has been. The rest of the graph stays empty. */
function shares(known) {
  /** @type {Point[][]} */
  const runs = [];
  for (const [place, point] of known.entries()) {
    if (point.node.parent !== known[place - 1]?.node) runs.push([]);
    runs.at(-1)?.push(point);
  }
  return runs.flatMap((run) => {
    const outline = run.map(({ x, y }) => `${x},${y}`).join(" ");
    const area = (/** @type {number} */ edge) => `${run[0].x},${edge} ${outline} ${run[run.length - 1].x},${edge}`;
    return [svg("polygon", { class: "black", points: area(0) }), svg("polygon", { class: "white", points: area(PLOT_HEIGHT) })];
  });
}

function showGraph() {
  const line = pathTo(state.tree.tip);
  const step = (WIDTH - 2 * MARGIN) / Math.max(line.length - 1, 1);
  const places = new Map(line.map((node, place) => [node, MARGIN + place * step]));
  const x = (/** @type {TreeNode} */ node) => places.get(node) ?? 0;
  const known = line.flatMap((node) => {
    const expected = reviewedValue(state.game, node);
    return expected === undefined ? [] : [{ node, x: x(node), y: heightOf(expected) }];
  });
  byId("graph").replaceChildren();
  if (known.length === 0) return;

  const dots = known.flatMap(({ node, x, y }) => {
    const mark = state.game.review[node.id]?.mark;
    return mark ? [svg("circle", { cx: x, cy: y, r: 4, "data-mark": mark }, svg("title", {}, numberedMove(node) + mark))] : [];
  });
  const graph = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${PLOT_HEIGHT + AXIS_HEIGHT}`, role: "img", "aria-label": t("graph") },
    svg("rect", { x: MARGIN, width: WIDTH - 2 * MARGIN, height: PLOT_HEIGHT }),
    ...shares(known),
    svg("path", { d: `M${MARGIN} ${PLOT_HEIGHT / 2}H${WIDTH - MARGIN}` }),
    places.has(state.node) ? svg("path", { class: "cursor", d: `M${x(state.node)} 0V${PLOT_HEIGHT}` }) : "",
    ...numbers(line, x),
    ...dots,
  );
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const place = Math.round((((event.clientX - box.left) / box.width) * WIDTH - MARGIN) / step);
    goTo(line[Math.max(0, Math.min(place, line.length - 1))]);
  };
  byId("graph").append(graph);
}

watch(() => [gameKey(), state.nodeId, state.language], showGraph);

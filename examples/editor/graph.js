// The graph of stages, from the start at the top. The left road of a fork is on the left.

import { button, byId, fill, onArrows, set, setTabStop, setText } from "./dom.js";
import { visitSection } from "./layout.js";
import { nextOf } from "./stages.js";
import { go, state } from "./store.js";

const ROW = 44;
const NODE = 26;
const LEAST_WIDTH = 64;
const [panel, nodes] = [byId("graph"), byId("nodes")];
let scrolledTo;

/** The exits of each stage, as indices. */
function exitsOf(stages) {
  const indices = new Map(stages.map((stage, i) => [stage.name, i]));
  return stages.map((stage, i) => (stage.loop ? [i] : nextOf(stage).flatMap((name) => indices.get(name) ?? [])));
}

/** The stages in rows, each below all that lead to it except by a road that goes back. */
function rowsOf(exits) {
  const [met, left] = [new Set(), []];
  const search = (i) => {
    if (met.has(i)) return;
    met.add(i);
    exits[i].forEach(search);
    left.unshift(i);
  };
  for (const i of exits.keys()) search(i);
  const ranks = exits.map(() => 0);
  const done = new Set();
  for (const i of left) {
    done.add(i);
    for (const next of exits[i]) if (!done.has(next)) ranks[next] = Math.max(ranks[next], ranks[i] + 1);
  }
  const rows = [];
  for (const i of met) rows[ranks[i]] = [...(rows[ranks[i]] ?? []), i];
  return rows;
}

/** The middle of each stage's button, and its width. */
function placesOf(rows, width) {
  const places = [];
  for (const [rank, row] of rows.entries()) {
    const each = (width - 32) / row.length;
    for (const [column, i] of row.entries()) {
      places[i] = { x: 16 + (column + 0.5) * each, y: 12 + NODE / 2 + rank * ROW, width: Math.min(each - 6, 116) };
    }
  }
  return places;
}

/** A road that goes back, or past a row, runs along the edge on the side by which it leaves. */
function roadFrom(from, to, side, width) {
  const [x, y, end] = [from.x + 12 * side, from.y + NODE / 2, to.y - NODE / 2];
  const arrow = "m-3 -5l3 5l3 -5";
  if (to.y - from.y === ROW) return `M${x} ${y}C${x} ${end} ${to.x} ${y} ${to.x} ${end}${arrow}`;
  const way = side || 1;
  const edge = way > 0 ? width - 10 : 10;
  const down = to.y > from.y ? 5 : -5;
  const out = `M${x} ${y}q0 6 ${5 * way} 6H${edge - 5 * way}q${5 * way} 0 ${5 * way} ${down}`;
  const back = `q0 ${down} ${-5 * way} ${down}H${to.x + 5 * way}q${-5 * way} 0 ${-5 * way} 10`;
  return `${out}V${end - 10 - down}${back}${arrow}`;
}

function makeNode(index) {
  const select = () => {
    if (index !== state.place.stage) visitSection(0, index);
    go({ tab: "stage" });
  };
  return button("", select);
}

export function show(sizes) {
  const { stages } = state.work.level;
  const exits = exitsOf(stages);
  const rows = rowsOf(exits);
  const width = Math.max(sizes.graph.width, 32 + LEAST_WIDTH * Math.max(...rows.map((row) => row.length)));
  const places = placesOf(rows, width);
  const roads = exits.flatMap((all, i) =>
    all.map((to, side) => roadFrom(places[i], places[to], all.length === 2 ? 2 * side - 1 : 0, width)),
  );
  set(panel.querySelector("svg"), { width, height: rows.length * ROW + 4 });
  set(panel.querySelector("path"), { d: roads.join("") });
  const buttons = fill(nodes, stages.length, makeNode);
  for (const [i, node] of buttons.entries()) {
    const { x, y, width: wide } = places[i];
    const bad = state.faults.some(({ path }) => path[0] === "stages" && path[1] === i);
    set(node, { style: `left:${x - wide / 2}px;top:${y - NODE / 2}px;width:${wide}px`, class: bad && "bad" });
    setText(set(node, { "aria-pressed": String(i === state.place.stage), title: stages[i].name }), stages[i].name);
  }
  const selected = buttons[state.place.stage];
  setTabStop(nodes, selected);
  if (selected !== scrolledTo) selected.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrolledTo = selected;
}

onArrows(nodes, { press: true });

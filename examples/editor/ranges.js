// How far a slider or a handle goes for a number, and in what steps. Most numbers may be typed far beyond that.

import { segmentLength, segmentsIn } from "./layout.js";
import { SECTION } from "./schema.js";
import { currentSection } from "./store.js";
import { clamp, roundTo } from "./values.js";

/** The four fields of a section that have handles. `step` is for a drag, and `stride` for an arrow key. */
export const SHAPE = {
  curve: { label: "Bend", low: -10, high: 10, step: 0.1, stride: 0.5 },
  segments: { label: "Length", low: 10, high: 600, step: 1, stride: 5 },
  rise: { label: "Rise", low: -10_000, high: 10_000, step: 50, stride: 200 },
  bank: { label: "Bank", low: -45, high: 45, step: 0.5, stride: 1 },
};

export const shapeOf = (node) => SHAPE[Object.keys(SHAPE).find((key) => SECTION.fields[key] === node)];

/** A guess from the schema at the largest value that is of use. */
function reachOf(node, fallback) {
  if (node.along) return segmentsIn(currentSection()) * segmentLength();
  if (node.maximum - node.minimum <= 200) return Math.max(node.maximum, -node.minimum);
  if (/half-width/.test(node.description)) return 6;
  return fallback ? 4 * Math.abs(fallback) : node.whole ? 100 : 10_000;
}

/** Gives `{low, high, step, stride}`. */
export function rangeOf(node, fallback) {
  if (shapeOf(node)) return shapeOf(node);
  const reach = reachOf(node, fallback);
  const step = Math.max(10 ** Math.floor(Math.log10(reach / 50)), node.whole ? 1 : 0);
  const low = Math.ceil(Math.max(node.minimum, -reach) / step) * step;
  return { low, high: Math.min(node.maximum, reach), step, stride: step };
}

/** `value` to the nearest step, and within what the schema allows. */
export const allowed = (node, value, step) => clamp(roundTo(value, step), node.minimum, node.maximum);

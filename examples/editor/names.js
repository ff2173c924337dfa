// The names of stages, looks and images, and every place in a level that the schema says may refer to one.

import { stock } from "./engine.js";
import { LEVEL, mapChildren } from "./schema.js";

/** `kind` is "stage", "look" or "image". */
export function namesOf(level, kind) {
  if (kind === "stage") return level.stages.map((stage) => stage.name);
  const names = Object.keys(level[`${kind}s`] ?? {});
  return kind === "image" ? [...new Set([...names, ...Object.keys(stock)])] : names;
}

/** Why something cannot take a new name; empty if it can. */
export function objectionTo(level, kind, name) {
  if (name === "") return "A name cannot be empty.";
  return namesOf(level, kind).includes(name) ? `Another ${kind} is already named "${name}".` : "";
}

/** Leaves out whatever is undefined, and is undefined itself if it needs that. */
function compacted(node, value) {
  if (node.kind === "list" && Array.isArray(value)) return value.filter((item) => item !== undefined);
  if (node.kind !== "object" || !value) return value;
  const lost = Object.keys(value).filter((key) => value[key] === undefined);
  if (lost.some((key) => node.required.includes(key))) return undefined;
  return Object.fromEntries(Object.entries(value).filter(([key]) => !lost.includes(key)));
}

/** The level with each reference to `name` made one to `other`. With no other, what cannot do without it goes too. */
export function redirected(level, kind, name, other) {
  const visit = (node, value) =>
    node.names === kind && value === name ? other : compacted(node, mapChildren(node, value, visit));
  return visit(LEVEL, level);
}

export function renamed(level, kind, name, other) {
  const result = redirected(level, kind, name, other);
  const swap = (each) => (each === name ? other : each);
  if (kind === "stage")
    return { ...result, stages: result.stages.map((stage) => ({ ...stage, name: swap(stage.name) })) };
  const entries = Object.entries(result[`${kind}s`]).map(([key, value]) => [swap(key), value]);
  return { ...result, [`${kind}s`]: Object.fromEntries(entries) };
}

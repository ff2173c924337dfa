// The level's JSON Schema as a tree of plain nodes. Forms, and all that copies, cuts or renames, go by these.
//
// A node has a `kind`: number, boolean, text, color, choice or name; or else it holds others, as an object, a list, a
// row (a list of fixed length) or a table (items by name). It keeps the schema's description, default and range.

import { schema } from "./engine.js";
import { own } from "./values.js";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** The first of two forms is the full one. The second is null, or a short way to write the first. */
function eitherOf([full, other]) {
  const node = nodeOf(full);
  return other.type === "null" ? { ...node, optional: true } : node;
}

function arrayOf({ items, minItems }) {
  if (Array.isArray(items)) return { kind: "row", items: items.map(nodeOf) };
  if (minItems) return { kind: "row", items: Array(minItems).fill(nodeOf(items)) };
  return { kind: "list", item: nodeOf(items) };
}

function objectOf({ properties, additionalProperties, required = [] }) {
  if (!properties) return { kind: "table", item: nodeOf(additionalProperties) };
  const fields = mapValues(properties, (field, key) => ({ ...nodeOf(field), needed: required.includes(key) }));
  return { kind: "object", fields, required };
}

function shapeOf(source) {
  if (source.$ref) return nodeOf(schema.definitions[source.$ref.split("/").at(-1)]);
  if (source.allOf) return nodeOf(source.allOf[0]);
  if (source.anyOf) return eitherOf(source.anyOf);
  if (source.enum) return { kind: "choice", choices: source.enum };
  if (source.type === "array") return arrayOf(source);
  if (source.type === "object") return objectOf(source);
  if (source.type === "boolean") return { kind: "boolean" };
  if (source.format === "color-hex") return { kind: "color" };
  if (source.format?.endsWith("-name")) return { kind: "name", names: source.format.replace("-name", "") };
  if (source.type !== "number" && source.type !== "integer") return { kind: "text" };
  const { minimum, maximum = Infinity } = source;
  return {
    kind: "number",
    minimum,
    maximum,
    whole: source.type === "integer",
    along: source.format === "along-section",
  };
}

function nodeOf(source) {
  const node = { ...shapeOf(source), description: source.description, title: source.title };
  return { ...node, default: inFull(node, source.default) };
}

/** The node of what lies at `key` in a value of `node`, if anything can. */
export const childOf = (node, key) => node.item ?? node.items?.[key] ?? own(node.fields, key);

/** A copy of a value that holds others, with `change(child node, child value)` in place of each of them. */
export function mapChildren(node, value, change) {
  const changed = (child, key) => (childOf(node, key) ? change(childOf(node, key), child) : child);
  if (value === null || typeof value !== "object" || !(node.item ?? node.items ?? node.fields)) return value;
  return Array.isArray(value) ? value.map(changed) : mapValues(value, changed);
}

/** A value with its short forms spelt out: one colour for a pair, or a name for an object that needs only that. */
export function inFull(node, value) {
  if (value === undefined || value === null) return value;
  if (node.kind === "row" && !Array.isArray(value)) return node.items.map(() => value);
  if (node.kind === "object" && typeof value !== "object") return { [node.required[0]]: value };
  return mapChildren(node, value, inFull);
}

/** The least that a value of `node` must say. `nameOf(kind)` gives any name that it needs. */
export function blank(node, nameOf) {
  if (node.kind === "name") return nameOf(node.names);
  if (node.kind === "row") return node.items.map((item) => blank(item, nameOf));
  if (node.kind === "object") {
    return Object.fromEntries(node.required.map((key) => [key, blank(node.fields[key], nameOf)]));
  }
  const plain = { number: Math.max(node.minimum, 0), color: "#ffffff", boolean: false, list: [], text: "" };
  return node.default ?? node.choices?.[0] ?? plain[node.kind];
}

/** The key under which an object of `node` must name an image, if it must. */
export const imageKey = (node) => node.required?.find((key) => node.fields[key].names === "image");

export const LEVEL = nodeOf(schema);
export const STAGE = LEVEL.fields.stages.item;
export const SECTION = STAGE.fields.sections.item;

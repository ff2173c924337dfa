// The things that lie along a section: props, rails, a tunnel, and whatever else the schema gives a distance along it.
//
// All of them follow one rule of the format. `to` is where a thing ends, with 0 for the section's end, and its other
// distance is where it starts. One that starts `from` somewhere has a length, and `every` makes a row.

import { imageKey, SECTION } from "./schema.js";
import { numberOr, tidy, withItem } from "./values.js";

function kindOf([key, field]) {
  const node = field.item ?? field;
  const distances = Object.keys(node.fields ?? {}).filter((name) => node.fields[name].along);
  return { key, node, distances, many: field.kind === "list", start: distances.find((name) => name !== "to") };
}

/** Each has the `key` of a section's field, the `node` of one thing there, and the key at which that `start`s. */
export const KINDS = Object.entries(SECTION.fields)
  .map(kindOf)
  .filter((kind) => kind.start);

export const numberIn = (kind, thing, key) => numberOr(thing[key], kind.node.fields[key]?.default ?? 0);

/** Each thing on a section, with its kind and its path from there. */
export function thingsOn(section) {
  return KINDS.flatMap((kind) =>
    [section[kind.key] ?? []].flat().map((thing, i) => ({ kind, thing, path: kind.many ? [kind.key, i] : [kind.key] })),
  );
}

/** The section with `change(kind, thing)` in place of each thing. Undefined leaves a thing out. */
function mapThings(section, change) {
  return KINDS.filter((kind) => section[kind.key]).reduce((changed, kind) => {
    const things = [section[kind.key]].flat().flatMap((thing) => change(kind, thing) ?? []);
    return withItem(changed, kind.key, kind.many && things.length > 0 ? things : things[0]);
  }, section);
}

/** The section with its things drawn closer together, if that is what it takes for all to lie within `length`. */
export function squeezed(section, length) {
  const needs = ({ kind, thing }) =>
    Math.max(...kind.distances.map((key) => numberIn(kind, thing, key) * (key === "to" ? 1 : 1.01)));
  const factor = length / Math.max(...thingsOn(section).map(needs), length);
  if (factor === 1) return section;
  const scaled = (distance) => Math.min(length, Number((distance * factor).toPrecision(5)));
  return mapThings(section, (kind, thing) =>
    kind.distances.reduce(
      (moved, key) => withItem(moved, key, thing[key] > 0 ? scaled(thing[key]) : thing[key]),
      thing,
    ),
  );
}

/** The section with what lies before a distance. */
export function partBefore(section, cut) {
  return mapThings(section, (kind, thing) => {
    if (numberIn(kind, thing, kind.start) >= cut) return undefined;
    return numberIn(kind, thing, "to") >= cut ? withItem(thing, "to", undefined) : thing;
  });
}

/** Where the first of a thing stands at or after `cut`; nowhere if it is all before that. */
function firstFrom(kind, thing, cut) {
  const [start, every] = [kind.start, "every"].map((key) => numberIn(kind, thing, key));
  if (start >= cut) return start;
  if (every > 0) return start + Math.ceil((cut - start) / every) * every;
  return kind.start === "from" ? cut : Infinity;
}

/** The section with what lies from a distance on, measured from there. A row keeps its rhythm. */
export function partAfter(section, cut, length) {
  return mapThings(section, (kind, thing) => {
    const first = firstFrom(kind, thing, cut);
    const to = numberIn(kind, thing, "to");
    if (first !== numberIn(kind, thing, kind.start) && first >= (to || length)) return undefined;
    const moved = { ...thing, [kind.start]: tidy(first - cut) };
    return withItem(moved, "to", to > cut ? tidy(to - cut) : undefined);
  });
}

/**
 * The thing that best explains a prop in the picture: one that shows its image, at its distance and nearest its
 * offset.
 */
export function ownerOf(section, { image, along, offset }, tolerance) {
  const stray = ({ kind, thing }) => {
    const from = numberIn(kind, thing, "offset");
    const outward = (offset - from) * Math.sign(from || 1);
    return Math.max(-outward, outward - numberIn(kind, thing, "scatter"), 0) + Math.abs(outward) / 1000;
  };
  const standsThere = ({ kind, thing }) =>
    firstFrom(kind, thing, along - tolerance) <= along + tolerance &&
    along <= (numberIn(kind, thing, "to") || Infinity) + tolerance;
  return thingsOn(section)
    .filter((each) => each.thing[imageKey(each.kind.node) ?? "image"] === image && standsThere(each))
    .sort((one, other) => stray(one) - stray(other))[0];
}

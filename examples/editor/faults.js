// Finds the value in a level that one of the library's errors is about, such as
// `stage "pass", section 3: props[0].scale is 0; allowed: 0.001 to 1000`.

import { childOf, LEVEL } from "./schema.js";

/** Each place that an error may start with, and its path. A name may be written with JSON's escapes. */
function placesIn(level) {
  const named = (kind, name, path) => [`"${name}"`, JSON.stringify(name)].map((text) => [`${kind} ${text}`, path]);
  return [
    ["level", []],
    ...(level.backdrop ?? []).map((_, i) => [`backdrop ${i}`, ["backdrop", i]]),
    ...level.stages.flatMap((stage, i) => [
      [`stage ${i}`, ["stages", i]],
      ...named("stage", stage.name, ["stages", i]),
    ]),
    ...Object.keys(level.looks ?? {}).flatMap((name) => named("look", name, ["looks", name])),
    ...Object.keys(level.images ?? {}).flatMap((name) => named("image", name, ["images", name])),
  ];
}

/** `path`, taken on through as much of a key such as `left.ground[1].height` as the schema knows. */
function deeper(path, key) {
  const found = [...path];
  let node = path.reduce(childOf, LEVEL);
  for (const word of key.split(/[.[\]]+/).filter(Boolean)) {
    const titled = node.items?.findIndex((item) => item.title === word) ?? -1;
    const step = titled >= 0 ? titled : /^\d+$/.test(word) ? Number(word) : word;
    node = childOf(node, step);
    if (!node) break;
    found.push(step);
  }
  return found;
}

/** Gives `{text, path, detail, words}`. The `detail` leaves out the place, and the `words` leave out the key too. */
export function faultFrom(text, level) {
  const fits = ([place]) => text.startsWith(`${place}: `) || text.startsWith(`${place}, `);
  const [place, start] =
    placesIn(level)
      .filter(fits)
      .sort((a, b) => b[0].length - a[0].length)[0] ?? [];
  const parts = place && /^(?:, section (\d+))?[^:]*: ((\S+)(.*))$/s.exec(text.slice(place.length));
  if (!parts) return { text, path: [], detail: text, words: text };
  const [, section, all, key, rest] = parts;
  const owner = section === undefined ? start : [...start, "sections", Number(section)];
  const path = deeper(owner, key);
  const detail = all.charAt(0).toUpperCase() + all.slice(1);
  return {
    text,
    path,
    detail,
    words: path.length > owner.length && /^ (is|has|does|runs|ends) /.test(rest) ? `It${rest}` : detail,
  };
}

/** The part of the editor's place that shows the value at `path`. */
export function placeShowing(path) {
  const [top, which, inside, section] = path;
  if (top === "looks" || top === "images") return { tab: top, [top]: which };
  if (top !== "stages" || which === undefined) return { tab: "level" };
  if (inside !== "sections" || section === undefined) return { tab: "stage", stage: which };
  return { tab: "section", stage: which, section };
}

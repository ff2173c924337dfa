// Turns the text of a level into a work, and puts a work on the bench.

import * as engine from "./engine.js";
import { visitSection } from "./layout.js";
import { inFull, LEVEL } from "./schema.js";
import { changeWork, go, setSky, state } from "./store.js";
import { parseExactly } from "./values.js";

export const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** Gives `{work}`, or else `{errors}`, for the bytes or text of a level or a centre line. */
export function workFrom(fileName, contents) {
  const { text, errors } = engine.read(fileName, contents);
  if (errors.length > 0) return { errors };
  const { files = {}, ...level } = parseExactly(text);
  const carried = new Map(Object.entries(files).map(([path, base64]) => [path, bytesOf(base64)]));
  return { work: { id: newId(), name: fileName.replace(/\.[^.]*$/, ""), level: inFull(LEVEL, level), files: carried } };
}

/** Its `sample` is its level until that is changed. The sample with no name is a plain road. */
export function sampleWork(name) {
  const { work } = workFrom(`${name || "my level"}.json`, engine.samples[name]);
  return { ...work, sample: work.level };
}

/** Starts on the first real bend, since that is what a newcomer wants to change. Undo brings the last work back. */
export function openWork(work, place) {
  changeWork(() => work);
  setSky({ darkness: undefined, weather: undefined });
  visitSection(
    work.level.stages[0].sections.findIndex((section) => Math.abs(section.curve) >= 1),
    0,
  );
  go({ tab: "section", right: false, ...place });
}

/** Opens a work that was kept. If it has faults, the picture is of it as it last was without them. */
export function resumeWork({ work, good, place }) {
  if (engine.load(good).errors.length === 0) state.good = good;
  openWork(work, place);
}

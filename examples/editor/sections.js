// Changes to the selected section: editing, adding, splitting, copying, moving and deleting.

import { load } from "./engine.js";
import { cameraSegment, segmentLength, segmentsIn, selectedSpan, visitSection } from "./layout.js";
import { tell } from "./notices.js";
import { change, currentSection, currentStage, go, sectionPath, state } from "./store.js";
import { partAfter, partBefore, squeezed, thingsOn } from "./things.js";
import { numberOr, tidy, updateAt, valueAt } from "./values.js";

let copied;

/** What is on a section stays on it when it is made shorter. */
export function editSection(update, gesture) {
  const edit = (section) => {
    const edited = update(section);
    const resized = segmentsIn(edited) === edited.segments && edited.segments !== section.segments;
    return resized ? squeezed(edited, edited.segments * segmentLength()) : edited;
  };
  change((level) => updateAt(level, sectionPath(), edit), gesture);
}

const withSections = (level, update) => updateAt(level, ["stages", state.place.stage, "sections"], update);
const withInserted = (section) =>
  withSections(state.work.level, (all) => all.toSpliced(state.place.section + 1, 0, section));

function insert(section) {
  change(() => withInserted(section));
  visitSection(state.place.section + 1);
}

export const addSection = () => insert({ segments: 100 });

/** A level may have only one of some things, such as a start. The library says which, by refusing the copy. */
function insertCopy(section) {
  const errorWith = (copy) => load({ ...state.work, level: withInserted(copy) }).errors[0];
  const error = state.faults.length === 0 && errorWith(section);
  const lessOne = thingsOn(section).map(({ path }) => updateAt(section, path, () => undefined));
  const allowed = error && lessOne.find((copy) => !errorWith(copy));
  if (allowed) tell(`One thing was left out of the copy, because of this: ${error}`);
  insert(allowed || section);
}

export const duplicateSection = () => insertCopy(currentSection());

export function copySection() {
  copied = currentSection();
  tell("The section is copied. Ctrl+V puts it after the selected one, in any stage.");
}

export const canPaste = () => copied !== undefined;
export const pasteSection = () => insertCopy(copied);

/** The first and second parts of a section that is cut after so many segments. */
function halves(section, segments, before) {
  const fraction = segments / section.segments;
  const [cut, length] = [segments, section.segments].map((count) => count * segmentLength());
  const first = { ...partBefore(section, cut), segments };
  const second = { ...partAfter(section, cut, length), segments: section.segments - segments };
  if (numberOr(section.rise, 0) !== 0) {
    first.rise = Number((section.rise * fraction).toPrecision(4));
    second.rise = tidy(section.rise - first.rise);
  }
  if (section.smooth) {
    const from = before?.smooth ? numberOr(before.curve, 0) : 0;
    first.curve = tidy(from + (numberOr(section.curve, 0) - from) * fraction);
  }
  return [first, second];
}

export const canSplit = () => currentSection().segments >= 2;

/** Cuts at the camera if that is inside the section, and otherwise in the middle. */
export function splitSection() {
  const [from, to] = selectedSpan();
  const camera = Math.round(cameraSegment());
  const segments = camera > from && camera < to ? camera - from : Math.floor((to - from) / 2);
  const index = state.place.section;
  const split = (all) => {
    const before = index > 0 || currentStage().loop ? all.at(index - 1) : undefined;
    return all.toSpliced(index, 1, ...halves(all[index], segments, before));
  };
  change((level) => withSections(level, split));
  go({ section: index + 1, item: undefined });
}

export function moveSection(to) {
  const from = state.place.section;
  if (to === from || !currentStage().sections[to]) return;
  change((level) => withSections(level, (all) => all.toSpliced(from, 1).toSpliced(to, 0, all[from])));
  visitSection(to);
}

export const canDeleteSection = () => currentStage().sections.length > 1;

export function deleteSection() {
  const index = state.place.section;
  change((level) => withSections(level, (all) => all.toSpliced(index, 1)));
  visitSection(index);
  tell(`Deleted section ${index}. Ctrl+Z brings it back.`);
}

/** The thing that is selected on the section, if it is still there. */
export const selectedThing = () => state.place.item && valueAt(state.work.level, state.place.item);

export function deleteThing() {
  change((level) => updateAt(level, state.place.item, () => undefined));
  go({ item: undefined });
}

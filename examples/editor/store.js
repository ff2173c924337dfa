// The editor's state, and its history. The panels read it, and change it only through these functions.

import { clamp } from "./values.js";

const MAX_UNDO = 2000;

export const state = {
  /** What undo covers: `{id, name, level, files}`. `files` is a Map of bytes by path. None of it is ever changed. */
  work: undefined,
  /**
   * What is selected, and where the camera is: `at` a distance along the stage, and perhaps on the `right` of its fork.
   * It may also have `item`, the path of a thing on the section; `looks` and `images`, the names selected in those
   * tabs; and `opening`, a request to open the form at a path.
   */
  place: { tab: "section", stage: 0, section: 0, at: 0, right: false },
  /** The hour and the weather to show in place of the level's, if any. */
  sky: {},
  /** These follow from the rest at the start of each frame: see editor.js. */
  checked: undefined, // the work that the library has last looked at
  good: undefined, // and the last in which it found no fault
  faults: [],
  stations: [],
};

const past = [];
const future = [];
let lastGesture;
let draw;
let requested = false;

export function onFrame(listener) {
  draw = listener;
}

/** Has the page drawn again, once, in the next frame. */
export function redraw() {
  if (requested) return;
  requested = true;
  requestAnimationFrame((now) => {
    requested = false;
    draw?.(now);
  });
}

export const currentStage = () => state.work.level.stages[state.place.stage];
export const currentSection = () => currentStage().sections[state.place.section];
export const sectionPath = () => ["stages", state.place.stage, "sections", state.place.section];

/** Changes some of the place. A thing stays selected only while its section does. */
export function go(changes) {
  const { stages } = state.work.level;
  const place = { ...state.place, ...changes };
  place.stage = clamp(place.stage, 0, stages.length - 1);
  place.section = clamp(place.section, 0, stages[place.stage].sections.length - 1);
  if (place.item?.[1] !== place.stage || place.item[3] !== place.section) place.item = undefined;
  state.place = place;
  redraw();
}

export function setSky(changes) {
  state.sky = { ...state.sky, ...changes };
  redraw();
}

const same = (one, other) => Object.keys(one).every((key) => one[key] === other[key]);

/**
 * Replaces the work with `update(work)`. Changes in a row that give the same `gesture`, such as the moves of one drag,
 * are one step of undo, and each of them starts from the work as it was before the first.
 */
export function changeWork(update, gesture) {
  const before = gesture && gesture === lastGesture ? past.pop() : { work: state.work, place: state.place };
  state.work = update(before.work);
  lastGesture = undefined;
  if (before.work && !same(state.work, before.work)) {
    if (past.push(before) > MAX_UNDO) past.shift();
    future.length = 0;
    lastGesture = gesture;
  }
  go({});
}

export const change = (update, gesture) => changeWork((work) => ({ ...work, level: update(work.level) }), gesture);

function travel(from, to) {
  if (from.length === 0) return;
  to.push({ work: state.work, place: state.place });
  Object.assign(state, from.pop());
  lastGesture = undefined;
  redraw();
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

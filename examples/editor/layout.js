// Where the sections of a stage lie along it, and moving the selection and the camera there.

import { LEVEL } from "./schema.js";
import { currentStage, go, state } from "./store.js";
import { clamp, numberOr } from "./values.js";

export function segmentLength(level = state.work.level) {
  return level.segment_length > 0 ? level.segment_length : LEVEL.fields.segment_length.default;
}

/** A section whose length is at fault still takes some room, so that it can be seen and selected. */
export const segmentsIn = (section) => (numberOr(section.segments, 0) >= 1 ? section.segments : 50);

/** The segment at which each section starts, and then that at which the stage ends. */
export function boundsOf(stage = currentStage()) {
  const bounds = [0];
  for (const section of stage.sections) bounds.push(bounds.at(-1) + segmentsIn(section));
  return bounds;
}

/** The selected section's first segment, and the one after its last. */
export const selectedSpan = () => boundsOf().slice(state.place.section, state.place.section + 2);

export const cameraSegment = () => clamp(state.place.at / segmentLength(), 0, boundsOf().at(-1));

/** A distance into the selected section that is just ahead of the camera, or as near to that as it goes. */
export function alongAhead() {
  const [from, to] = selectedSpan();
  return Math.round(clamp(cameraSegment() + 10, from, to - 1) - from) * segmentLength();
}

/** The section that holds a distance from a stage's start, and how far into the section that is. */
export function locate(stage, at) {
  const bounds = boundsOf(state.work.level.stages[stage]).slice(0, -1);
  const section = Math.max(
    0,
    bounds.findLastIndex((bound) => bound <= at / segmentLength() + 0.001),
  );
  return { section, along: Math.max(0, at - bounds[section] * segmentLength()) };
}

/** The road at a segment of the stage, as the last good level has it. */
export function stationAt(segment) {
  const { stations } = state;
  return stations[clamp(Math.round(segment / stations[1].segment), 0, stations.length - 1)];
}

/** The road from one segment to another, about every second pixel at a scale of so many `pixels` to a segment. */
export function stationsBetween(from, to, pixels) {
  const every = Math.ceil(2 / pixels / state.stations[1].segment);
  const inside = state.stations.filter(({ segment }, i) => segment > from && segment < to && i % every === 0);
  return [stationAt(from), ...inside, stationAt(to)];
}

/** Selects a section, and puts the camera at its start. */
export function visitSection(section, stage = state.place.stage) {
  go({ stage, section, item: undefined });
  go({ at: selectedSpan()[0] * segmentLength() });
}

/** Moves the camera, and selects the section that it is then in. */
export function moveCamera(segment) {
  const at = clamp(segment, 0, boundsOf().at(-1)) * segmentLength();
  go({ at, section: locate(state.place.stage, at).section });
}

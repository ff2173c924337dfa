// The road as the player sees it, with the selection drawn over it. A click selects, and a drag moves a prop.

import { ARROWS, byId, lineThrough, onDrag, pointIn, set } from "./dom.js";
import { isDriving } from "./drive.js";
import * as engine from "./engine.js";
import { cameraSegment, locate, moveCamera, segmentLength, segmentsIn, selectedSpan } from "./layout.js";
import { editSection, selectedThing } from "./sections.js";
import { currentSection, go, redraw, state } from "./store.js";
import { numberIn, ownerOf } from "./things.js";
import { clamp, roundTo, updateAt } from "./values.js";

// A large picture is painted with fewer pixels while it keeps changing, and in full once it rests.
const [LEAST_PIXELS, MOST_PIXELS] = [280_000, 4_000_000];
const [BUDGET, REST] = [5, 200]; // milliseconds

const [panel, canvas, overlay] = [byId("picture"), byId("screen"), byId("overlay")];
const context = canvas.getContext("2d", { alpha: false });
let painted; // all that the picture depends on
let quickPixels = 1_000_000; // about as many as can be painted within the budget
let resting;
let rested = false;

function sizeWithin({ width, height }, most) {
  const scale = Math.min(devicePixelRatio, Math.sqrt(most / Math.max(1, width * height)));
  return [width, height].map((side) => clamp(Math.round(side * scale), 1, 8192));
}

/** Shows what `paint(width, height)` gives, and learns from the time that it takes. */
function present(size, most, paint) {
  const began = performance.now();
  const pixels = paint(...sizeWithin(size, most));
  const fitting = (pixels.width * pixels.height * BUDGET) / Math.max(performance.now() - began, 0.1);
  if (fitting < 0.7 * quickPixels) quickPixels = Math.max(0.8 * quickPixels, LEAST_PIXELS);
  if (fitting > 1.7 * quickPixels) quickPixels = Math.min(1.25 * quickPixels, MOST_PIXELS);
  set(canvas, { width: pixels.width, height: pixels.height });
  set(overlay, { viewBox: `0 0 ${pixels.width} ${pixels.height}` });
  context.putImageData(pixels, 0, 0);
}

function sharpen() {
  rested = true;
  redraw();
}

function showStill(size) {
  const wanted = JSON.stringify([
    engine.edition(),
    state.place.stage,
    state.place.at,
    state.place.right,
    state.sky,
    size,
  ]);
  const sharp = rested && wanted === painted;
  if (wanted === painted && !rested) return;
  const at = cameraSegment() * segmentLength();
  present(size, sharp ? MOST_PIXELS : quickPixels, (width, height) => engine.paint(at, width, height));
  [painted, rested] = [wanted, false];
  clearTimeout(resting);
  if (canvas.width < sizeWithin(size, MOST_PIXELS)[0]) resting = setTimeout(sharpen, REST);
}

/** The stage, the section and the path of the thing that a prop in the picture comes from, if one is found. */
function sourceOf(prop) {
  const { section, along } = locate(prop.stage, prop.at);
  const holder = state.work.level.stages[prop.stage].sections[section];
  const owner = ownerOf(holder, { ...prop, along }, segmentLength() / 100);
  return {
    stage: prop.stage,
    section,
    owner,
    item: owner && ["stages", prop.stage, "sections", section, ...owner.path],
  };
}

/** The two edges of the selected section, and a line across each of its ends that is in sight. */
function sectionLines() {
  const [from, to] = selectedSpan();
  const rungs = engine.rungs(from * segmentLength(), to * segmentLength());
  const runs = [[]];
  for (const rung of rungs) {
    if (rung.hidden) runs.push([]);
    else runs.at(-1).push(rung);
  }
  const ends = [from > cameraSegment() && rungs[0], rungs.at(-1)].filter((rung) => rung && !rung.hidden);
  const edges = runs.flatMap((run) => ["left", "right"].map((side) => run.map((rung) => rung[side])));
  return [...edges, ...ends.map(({ left, right }) => [left, right])].map(lineThrough).join("");
}

function propBoxes() {
  const image = selectedThing()?.image;
  if (typeof image !== "string" || state.faults.length > 0) return "";
  const own = engine.props(image).filter((prop) => String(sourceOf(prop).item) === String(state.place.item));
  return own.map(({ box: [left, top, right, bottom] }) => `M${left} ${top}H${right}V${bottom}H${left}Z`).join("");
}

export function show(sizes) {
  engine.setSky(state.sky.darkness, state.sky.weather);
  if (isDriving()) {
    painted = undefined;
    return present(sizes.picture, quickPixels, engine.paintDrive);
  }
  showStill(sizes.picture);
  set(overlay.querySelector(".section"), { d: sectionLines() });
  set(overlay.querySelector(".props"), { d: propBoxes() });
}

/** Where a pointer is in the picture's own pixels. */
function pixelOf(event) {
  const { x, y } = pointIn(canvas, event);
  return { x: (x * canvas.width) / canvas.clientWidth, y: (y * canvas.height) / canvas.clientHeight };
}

/** A place in the last good level may be in a stage that has since been deleted. */
const existing = (place) => (place && state.work.level.stages[place.stage] ? place : undefined);

/** The `{stage, at, offset}` of the ground under a pointer, if that is in the picture. */
export const groundUnder = (event) =>
  panel.contains(document.elementFromPoint(event.clientX, event.clientY))
    ? existing(engine.groundAt(pixelOf(event)))
    : undefined;

/** Selects something in the picture. The camera stays where it is, unless that is in another stage. */
export function select({ stage, section, item }) {
  const at = stage === state.place.stage ? state.place.at : 0;
  go({ tab: "section", stage, section, item, at, opening: item && { path: item } });
}

/** Moves the selected thing as far as the foot of one of its props is dragged over the ground. */
function dragOf({ box }, { kind, thing, path }, first) {
  const foot = { x: (box[0] + box[2]) / 2, y: box[3] };
  const scale = canvas.clientWidth / canvas.width;
  const groundBy = (by) =>
    engine.groundAt({
      x: ((foot.x * scale + by.x) * canvas.width) / canvas.clientWidth,
      y: ((foot.y * scale + by.y) * canvas.height) / canvas.clientHeight,
    });
  const from = groundBy({ x: 0, y: 0 });
  const most = (segmentsIn(currentSection()) - 1) * segmentLength();
  const move = (_, by) => {
    const to = groundBy(by);
    if (!from || to?.stage !== from.stage) return;
    const at = clamp(roundTo(numberIn(kind, thing, kind.start) + to.at - from.at, segmentLength() / 20), 0, most);
    const offset = roundTo(numberIn(kind, thing, "offset") + to.offset - from.offset, 0.01);
    editSection((section) => updateAt(section, path, () => ({ ...thing, [kind.start]: at, offset })), first);
  };
  return { move };
}

onDrag(panel, (event) => {
  if (isDriving() || painted === undefined) return undefined;
  const prop = existing(engine.propAt(pixelOf(event)));
  const source = prop && sourceOf(prop);
  const ground = groundUnder(event);
  const { stage } = state.place;
  if (source) select(source);
  else if (ground) select({ stage: ground.stage, section: locate(ground.stage, ground.at).section });
  else go({ item: undefined });
  return source?.owner && source.stage === stage && dragOf(prop, source.owner, event);
});

panel.addEventListener("wheel", (event) => isDriving() || moveCamera(cameraSegment() - event.deltaY / 25), {
  passive: true,
});
panel.addEventListener("keydown", (event) => {
  if (isDriving() || !ARROWS[event.key]?.y) return;
  event.preventDefault();
  moveCamera(cameraSegment() - ARROWS[event.key].y * (event.shiftKey ? 20 : 2));
});

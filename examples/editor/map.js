// The stage from above and to scale, with handles for the selected section's bend and length.

import { byId, lineThrough, onDrag, pointIn, set, setText } from "./dom.js";
import { addHandle, isDragging } from "./handles.js";
import {
  boundsOf,
  cameraSegment,
  moveCamera,
  segmentLength,
  selectedSpan,
  stationAt,
  stationsBetween,
} from "./layout.js";
import { nextOf } from "./stages.js";
import { currentStage, redraw, state } from "./store.js";
import { clamp } from "./values.js";

const MARGIN = 44;
const DART = [
  { right: 0, ahead: 10 },
  { right: 7, ahead: -7 },
  { right: 0, ahead: -3 },
  { right: -7, ahead: -7 },
];
const panel = byId("map");
const placeBend = addHandle(panel, "curve");
const placeLength = addHandle(panel, "segments");
let zoom = 1;
let zoomed; // the work and the stage that the zoom is for
let view; // pixels to a segment, and the pixel at which the stage starts

export function zoomMap(factor) {
  zoom = Math.max(zoom * factor, 1);
  redraw();
}

/** Fits the whole stage in the panel. As it is zoomed, its middle moves to that of the selected section. */
function fitted({ width, height }) {
  const extent = (key) => [Math.min, Math.max].map((most) => most(...state.stations.map((station) => station[key])));
  const [[left, right], [top, bottom]] = [extent("x"), extent("y")];
  const [across, down] = [width - 2 * MARGIN, height - 2 * MARGIN];
  const whole = Math.min(across / (right - left || 1), down / (bottom - top || 1));
  const [from, to] = selectedSpan();
  zoom = clamp(Math.min(across, down) / (to - from) / whole, 1, zoom); // the section's handles must stay in sight
  const scale = zoom * whole;
  const focus = stationAt((from + to) / 2);
  const middle = (ofStage, ofSection) => ofSection + (ofStage - ofSection) / zoom;
  return {
    scale,
    x: width / 2 - scale * middle((left + right) / 2, focus.x),
    y: height / 2 - scale * middle((top + bottom) / 2, focus.y),
  };
}

/** A station's pixel, moved so many pixels to the right of the road and ahead along it. */
function pixelOf({ x, y, heading }, right = 0, ahead = 0) {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return {
    x: view.x + view.scale * x + right * cos + ahead * sin,
    y: view.y + view.scale * y + right * sin - ahead * cos,
  };
}

function roadBetween(from, to) {
  return lineThrough(stationsBetween(from, to, view.scale).map((station) => pixelOf(station)));
}

const across = (station, half) => lineThrough([pixelOf(station, -half), pixelOf(station, half)]);

function showHandles(from, to, width) {
  const [middle, end] = [stationAt((from + to) / 2), stationAt(to)];
  // About how many pixels the section's middle moves for each unit of curve.
  const pixels = clamp((0.06 * (to - from) ** 2 * view.scale) / segmentLength(), 10, 40);
  const [bend, length] = [pixelOf(middle), pixelOf(end, 0, Math.max(0, 28 - ((to - from) / 2) * view.scale))];
  // Each label keeps clear of the panel's edges, and of the other handle.
  const label = (point, other) => ({
    onLeft: point.x < other.x ? point.x > 100 : point.x > width - 100,
    lower: Math.sign(point.y - other.y) * Math.max(0, 22 - Math.abs(point.y - other.y)),
  });
  placeBend(bend, { x: Math.cos(middle.heading) / pixels, y: Math.sin(middle.heading) / pixels }, label(bend, length));
  placeLength(
    length,
    { x: Math.sin(end.heading) / view.scale, y: -Math.cos(end.heading) / view.scale },
    label(length, bend),
  );
}

function endWords() {
  const next = nextOf(currentStage());
  if (currentStage().loop) return "A lap; dots show any gap in it";
  return next.length === 2
    ? `Forks to ${next[0]} and ${next[1]}`
    : next.length > 0
      ? `Leads to ${next[0]}`
      : "The race ends here";
}

export function show(sizes) {
  const shown = String([state.work.id, state.place.stage]);
  if (shown !== zoomed) [zoom, zoomed] = [1, shown];
  if (!isDragging()) view = fitted(sizes.map);
  const bounds = boundsOf();
  const [from, to] = selectedSpan();
  const [start, end, camera] = [0, bounds.at(-1), cameraSegment()].map(stationAt);
  const whole = roadBetween(0, bounds.at(-1));
  const roomy = bounds.slice(1, -1).filter((bound, i) => (bound - bounds[i]) * view.scale > 8);
  const lines = {
    edge: whole,
    road: whole,
    gap: currentStage().loop ? lineThrough([pixelOf(end), pixelOf(start)]) : "",
    selected: roadBetween(from, to),
    joints: roomy.map((bound) => across(stationAt(bound), 5)).join(""),
    start: across(start, 10),
    camera: `${lineThrough(DART.map(({ right, ahead }) => pixelOf(camera, right, ahead)))}Z`,
  };
  for (const [name, d] of Object.entries(lines)) set(panel.querySelector(`.${name}`), { d });
  setText(byId("map-end"), endWords());
  showHandles(from, to, sizes.map.width);
}

/** Puts the camera on the road that is nearest to the pointer. */
function point(event) {
  const { x, y } = pointIn(panel, event);
  const distance = (station) => Math.hypot(pixelOf(station).x - x, pixelOf(station).y - y);
  moveCamera(state.stations.reduce((best, station) => (distance(station) < distance(best) ? station : best)).segment);
}

onDrag(panel.querySelector("svg"), (event) => {
  point(event);
  return zoom === 1 && { move: point };
});
panel.addEventListener("wheel", (event) => zoomMap(1.002 ** -event.deltaY), { passive: true });

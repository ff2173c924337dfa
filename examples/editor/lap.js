// A blank map on which a lap is drawn by clicks, in one stroke or with keys. The library makes a level of its line.

import { ARROWS, byId, closeDialogs, lineThrough, onDrag, set, setText } from "./dom.js";
import { clamp } from "./values.js";
import { openWork, workFrom } from "./works.js";

const SPACING = 30; // metres between the points of a stroke
const [dialog, sheet] = [byId("lap"), byId("lap-sheet")];
const { width, height } = sheet.viewBox.baseVal; // in metres
let points = [];
let cursor = { x: width / 4, y: height / 2 };

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const toward = (from, to, part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });

/** The closed line with its corners cut, again and again, until it is a curve that can be driven. */
function rounded(line, times = 4) {
  if (times === 0 || line.length < 3) return line;
  const cut = line.flatMap((point, i) => [0.25, 0.75].map((part) => toward(point, line[(i + 1) % line.length], part)));
  return rounded(cut, times - 1);
}

const dots = (all) => all.map((point) => `${lineThrough([point])}h0`).join("");

function show(error) {
  const line = rounded(points);
  const metres = line.reduce((sum, point, i) => sum + distance(point, line.at(i - 1)), 0);
  const lines = {
    road: line.length > 1 ? `${lineThrough(line)}Z` : "",
    points: dots(points),
    start: dots(line.slice(0, 1)),
    cursor: dots([cursor]),
  };
  for (const [name, d] of Object.entries(lines)) set(sheet.querySelector(`.${name}`), { d });
  setText(
    set(byId("lap-length"), { class: error && "fault" }),
    error ?? (points.length < 3 ? "A lap needs three points or more." : `${Math.round(metres)} m`),
  );
  byId("lap-done").disabled = points.length < 3;
}

function setPoints(changed) {
  points = changed;
  show();
}

/** Adds a point, unless it would lie on the last or, in a stroke that has come round, on the first. */
function add(point, least) {
  if ([points.at(-1), points[0]].every((other) => !other || distance(other, point) >= least))
    setPoints([...points, point]);
}

function finish() {
  if (points.length < 3) return;
  const line = rounded(points);
  const { work, errors } = workFrom(
    "my lap.csv",
    [...line, line[0]].map(({ x, y }) => `${x.toFixed(2)} ${(-y).toFixed(2)}`).join("\n"),
  );
  if (errors) return show(errors[0]);
  dialog.close();
  openWork(work);
}

export function drawLap() {
  closeDialogs();
  show();
  dialog.showModal();
  sheet.focus();
}

function pointOf(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM().inverse());
  return { x: clamp(x, 0, width), y: clamp(y, 0, height) };
}

onDrag(sheet, (first) => {
  const grabbed = points.findIndex((point) => distance(point, pointOf(first)) < 8);
  if (grabbed >= 0) return { move: (event) => setPoints(points.with(grabbed, pointOf(event))) };
  add(pointOf(first), 1);
  return { move: (event) => add(pointOf(event), SPACING) };
});

const KEYS = { " ": () => add(cursor, 1), Backspace: () => setPoints(points.slice(0, -1)), Enter: finish };

sheet.addEventListener("keydown", (event) => {
  const way = ARROWS[event.key];
  if (!way && !KEYS[event.key]) return;
  event.preventDefault();
  const step = event.shiftKey ? 100 : 20;
  if (way) cursor = { x: clamp(cursor.x + step * way.x, 0, width), y: clamp(cursor.y + step * way.y, 0, height) };
  show();
  KEYS[event.key]?.();
});
set(byId("lap-back"), { onclick: KEYS.Backspace });
set(byId("lap-clear"), { onclick: () => setPoints([]) });
set(byId("lap-done"), { onclick: finish });

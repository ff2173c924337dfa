// Runs racer.wasm on the page: reads keys, touches and settings, and copies each frame's pixels to the canvas.

import { loadModule } from "./module.js";

const element = (id) => document.getElementById(id);
const screen = element("screen");
const settings = element("settings").elements;
const pad = element("pad");
const autopilot = new URLSearchParams(location.search).has("autopilot");

const PHASES = ["title", "racing", "results"]; // racer::Phase
const KEYS = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "throttle", ArrowDown: "brake", Space: "boost",
  KeyA: "left", KeyD: "right", KeyW: "throttle", KeyS: "brake",
};

const held = new Map(); // the action of each key and each finger that is down
let phase = "title";
let restart = false;

// ---- Input

function hold(source, action) {
  if (action) held.set(source, action);
  else held.delete(source);
  for (const button of pad.children) button.classList.toggle("held", holds(button.dataset.action));
}

function holds(action) {
  return [...held.values()].includes(action);
}

// Any control leaves the title. Only a deliberate one leaves the results, or they would be gone before they were read.
function takeOver(deliberate) {
  restart ||= phase === "title" || (deliberate && phase === "results");
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, button")) return;
  const action = KEYS[event.code];
  if (action) event.preventDefault();
  hold(event.code, action);
  if (event.repeat) return;
  if (action || event.key === "Enter") takeOver(!action);
  if (event.code === "KeyR") restart = true;
  if (event.code === "KeyN") settings.night.click();
});
addEventListener("keyup", (event) => hold(event.code));
addEventListener("blur", () => held.forEach((_, source) => hold(source)));

// A finger may slide from one button to the next.
function touch(event) {
  const under = event.buttons ? document.elementFromPoint(event.clientX, event.clientY) : null;
  hold(event.pointerId, under?.dataset.action);
}
pad.addEventListener("pointerdown", () => takeOver(false));
pad.addEventListener("contextmenu", (event) => event.preventDefault());
for (const type of ["pointerdown", "pointermove"]) pad.addEventListener(type, touch);
for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
  pad.addEventListener(type, (event) => hold(event.pointerId));
}

screen.addEventListener("click", () => takeOver(true));
element("restart").addEventListener("click", (event) => {
  restart = true;
  event.target.blur();
});

// A control that was reached by Tab keeps the keys. One that was clicked hands them back to the game.
addEventListener("pointerup", () => setTimeout(() => document.activeElement.blur()));

for (const slider of [settings.curve, settings.speed]) {
  const show = () => (slider.nextElementSibling.value = slider.valueAsNumber.toFixed(1));
  slider.addEventListener("input", show);
  show();
}

// ---- Frames

// The canvas has one pixel for each of the display's, unless that makes a frame's work take longer than BUDGET.
const BUDGET = 10; // milliseconds
const times = [];
let sharpness = 1;

function measure(milliseconds) {
  if (times.push(milliseconds) < 30) return;
  const median = times.splice(0).sort((a, b) => a - b)[15];
  element("meter").textContent = `${screen.width}×${screen.height} · ${median.toFixed(1)} ms`;
  if (median < BUDGET && median > 0.6 * BUDGET) return;
  const wanted = sharpness * Math.sqrt((0.8 * BUDGET) / median);
  sharpness = Math.min(1, Math.max(wanted, 0.5 / Math.max(1, devicePixelRatio)));
}

function resize() {
  const box = screen.getBoundingClientRect();
  for (const side of ["width", "height"]) {
    const pixels = Math.min(8192, Math.max(1, Math.round(box[side] * devicePixelRatio * sharpness)));
    if (screen[side] !== pixels) screen[side] = pixels;
  }
}

function run(game) {
  const context = screen.getContext("2d", { alpha: false });
  let before;
  requestAnimationFrame(function frame(now) {
    const began = performance.now();
    const number = game.update(
      (now - (before ?? now)) / 1000,
      holds("right") - holds("left"), holds("throttle"), holds("brake"), holds("boost"), restart,
      settings.curve.valueAsNumber, settings.hills.checked, settings.speed.valueAsNumber, settings.night.checked,
      autopilot,
    );
    before = now;
    restart = false;
    document.body.dataset.phase = phase = PHASES[number];

    resize();
    const { width, height } = screen;
    const address = game.paint(width, height); // first, as it may grow the memory
    const bytes = new Uint8ClampedArray(game.memory.buffer, address, width * height * 4);
    context.putImageData(new ImageData(bytes, width, height), 0, 0);
    element("notice").hidden = true;
    measure(performance.now() - began);
    requestAnimationFrame(frame);
  });
}

function fail(error) {
  element("notice").textContent = `The game could not run: ${error.message}`;
  element("notice").hidden = false;
}
addEventListener("error", fail);

try {
  run(await loadModule("racer.wasm"));
} catch (error) {
  fail(error);
}

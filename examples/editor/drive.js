// Driving from the camera's place. The camera and the selection follow the car, and stay where it stops.

import { ARROWS, byId, setText } from "./dom.js";
import * as engine from "./engine.js";
import { cameraSegment, locate, segmentLength } from "./layout.js";
import { tell } from "./notices.js";
import { go, redraw, state } from "./store.js";

const held = new Set();
let drive; // the `work` that is being driven, the `time` of the last frame, and the element that had the `focus`

export const isDriving = () => drive !== undefined;

function start() {
  const error =
    state.faults.length > 0
      ? `Mend this first: ${state.faults[0].text}`
      : engine.startDrive(cameraSegment() * segmentLength());
  if (error) return tell(`The level cannot be driven. ${error}`);
  drive = { work: state.work, focus: document.activeElement };
  byId("picture").focus();
}

function stop() {
  const { focus } = drive;
  drive = undefined;
  held.clear();
  focus.focus();
}

export function toggleDrive() {
  if (drive) stop();
  else start();
  redraw();
}

/** Moves the car on to the time of a frame. A change to the level ends the drive. */
export function advance(now) {
  if (drive && drive.work !== state.work) stop();
  document.body.classList.toggle("driving", isDriving());
  if (!drive) return;
  const [left, right, up, down] = Object.keys(ARROWS).map((key) => Number(held.has(key)));
  const car = engine.drive((now - (drive.time ?? now)) / 1000, right - left, up, down);
  drive.time = now;
  setText(byId("speed"), `Speed ${Math.round(100 * Math.abs(car.speed))}%`);
  go({ stage: car.stage, section: locate(car.stage, car.at).section, at: car.at, right: car.right });
}

addEventListener("keydown", (event) => {
  if (!drive || !ARROWS[event.key]) return;
  event.preventDefault();
  held.add(event.key);
});
addEventListener("keyup", (event) => held.delete(event.key));
addEventListener("blur", () => held.clear());
addEventListener(
  "pointerdown",
  ({ target }) => drive && !target.closest("[data-command=drive], #sky") && toggleDrive(),
);

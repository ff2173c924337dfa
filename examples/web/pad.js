// The driving buttons of a touch screen.

import { hold } from "./commands.js";

const REACH = 28; // how many CSS pixels a thumb may miss a button by

const buttons = [...document.querySelectorAll("[data-action]")];
const thumbs = new Map(); // the action of each pointer that came down on the pad

/** Infinite for a button that is not shown. */
function distanceTo(button, { clientX: x, clientY: y }) {
  const { left, top, right, bottom, width } = button.getBoundingClientRect();
  return width === 0 ? Infinity : Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** The action of the button nearest to a pointer or a touch; undefined if that is too far, or on another control. */
export function actionAt(point) {
  if (document.elementFromPoint(point.clientX, point.clientY)?.closest("label, header button")) return undefined;
  const distances = buttons.map((button) => distanceTo(button, point));
  const least = Math.min(...distances);
  return least <= REACH ? buttons[distances.indexOf(least)].dataset.action : undefined;
}

function lightButtons() {
  const actions = [...thumbs.values()];
  for (const button of buttons) button.classList.toggle("held", actions.includes(button.dataset.action));
}

function setThumb(id, action) {
  thumbs.set(id, action);
  hold(id, action);
  lightButtons();
}

function lift(id) {
  thumbs.delete(id);
  hold(id);
  lightButtons();
}

/** A thumb may slide from one button to the next. */
function move(event) {
  if (!thumbs.has(event.pointerId)) return;
  if (event.buttons) setThumb(event.pointerId, actionAt(event));
  else lift(event.pointerId);
}

/** A browser moves a touch to a control nearby, which would have a thumb that misses its button work a slider. */
function keepFromControls(event) {
  const isThumb = (touch) => touch.target.matches("[type=range]") && actionAt(touch);
  if (event.cancelable && [...event.changedTouches].some(isThumb)) event.preventDefault();
}

export function listenToPad() {
  for (const type of ["touchstart", "touchmove"]) addEventListener(type, keepFromControls, { passive: false });
  addEventListener("pointerdown", (event) => {
    const action = actionAt(event);
    if (action && event.button === 0) setThumb(event.pointerId, action);
  });
  addEventListener("pointermove", move);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => lift(event.pointerId));
  addEventListener("blur", () => [...thumbs.keys()].forEach(lift));
  addEventListener("contextmenu", (event) => {
    if (thumbs.size > 0) event.preventDefault(); // a long press is only driving
  });
}

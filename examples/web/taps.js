// Makes every finger able to tap. A browser clicks only for a finger that is alone on the screen.

import { actionAt } from "./pad.js";

const TAPPABLE = "header button, label, canvas";

const began = new Map(); // the element on which each finger came down; nothing for a thumb on the pad

function tappableAt(touch) {
  return actionAt(touch) ? undefined : document.elementFromPoint(touch.clientX, touch.clientY)?.closest(TAPPABLE);
}

function tap(element) {
  if (element.control?.matches("select")) element.control.showPicker?.();
  else element.click();
}

function end(event) {
  for (const touch of event.changedTouches) {
    const element = began.get(touch.identifier);
    began.delete(touch.identifier);
    // The browser works a slider by itself, and a select too if no other finger is down.
    if (element?.control?.matches(event.touches.length > 0 ? "[type=range]" : "[type=range], select")) continue;
    if (event.cancelable) event.preventDefault(); // so that the browser does not click as well
    if (element && element === tappableAt(touch)) tap(element);
  }
}

export function listenToTaps() {
  addEventListener("touchstart", ({ changedTouches }) => {
    for (const touch of changedTouches) began.set(touch.identifier, tappableAt(touch));
  });
  addEventListener("touchend", end, { passive: false });
}

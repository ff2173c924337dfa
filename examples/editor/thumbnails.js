// Small pictures of images. The examples' art is drawn only when it is asked for, so they are made between frames.

import { html } from "./dom.js";
import * as engine from "./engine.js";
import { state } from "./store.js";
import { own } from "./values.js";

const SIDE = 96;
const made = new Map(); // by name: the `pixels`, and the `entry` and `files` that they were made from
const waiting = new Map(); // the name that each canvas is to show

const entryOf = (name) => own(state.good.level.images, name);
const isFresh = (name) =>
  made.has(name) &&
  made.get(name).entry === entryOf(name) &&
  (!entryOf(name) || made.get(name).files === state.good.files);

function paintSome() {
  const end = performance.now() + 6;
  for (const [canvas, name] of waiting) {
    if (performance.now() > end || engine.hasStopped()) return setTimeout(paintSome, 10);
    if (!isFresh(name))
      made.set(name, { pixels: engine.thumbnail(name, SIDE), entry: entryOf(name), files: state.good.files });
    canvas.getContext("2d").putImageData(made.get(name).pixels, 0, 0);
    canvas.shown = made.get(name);
    waiting.delete(canvas);
  }
}

export const thumbnail = () => html("canvas", { class: "thumbnail", width: SIDE, height: SIDE });

/** Has a thumbnail show an image. A name that no image has leaves it clear. */
export function showImage(canvas, name) {
  if (isFresh(name) && canvas.shown === made.get(name)) return waiting.delete(canvas);
  if (waiting.size === 0) setTimeout(paintSome);
  waiting.set(canvas, name);
}

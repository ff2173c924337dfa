// A handle changes one of the four numbers that shape the selected section, by a drag or by the arrow keys.

import { ARROWS, html, icon, onDrag, set, setText } from "./dom.js";
import { allowed, SHAPE } from "./ranges.js";
import { SECTION } from "./schema.js";
import { editSection } from "./sections.js";
import { currentSection, redraw } from "./store.js";
import { numberOr } from "./values.js";

let dragging = false;

/** While a handle is held, the map and the profile keep their scale, so that it stays under the pointer. */
export const isDragging = () => dragging;

/**
 * Adds a handle to `parent`, and gives `place(point, pull, label)`. `pull` is how much a pixel of x and of y adds to
 * its number.
 */
export function addHandle(parent, key) {
  const { label, step, stride } = SHAPE[key];
  const node = SECTION.fields[key];
  const value = () => numberOr(currentSection()[key], 0);
  const write = (wanted, gesture) =>
    editSection((section) => ({ ...section, [key]: allowed(node, wanted, step) }), gesture);
  const [arrow, words] = [icon("drag"), html("span")];
  const element = html(
    "div",
    { class: "handle", role: "slider", tabindex: 0, "aria-label": label, "data-key": key },
    arrow,
    words,
  );
  let pull;
  let keyGesture;
  onDrag(element, () => {
    const [from, { x, y }, gesture] = [value(), pull, {}];
    dragging = true;
    return {
      move: (_, by) => write(from + by.x * x + by.y * y, gesture),
      end() {
        dragging = false;
        redraw();
      },
    };
  });
  const nudge = (event) => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    if (!event.repeat) keyGesture = {};
    write(value() + (way.x - way.y) * stride * (event.shiftKey ? 10 : 1), keyGesture);
  };
  parent.append(set(element, { onkeydown: nudge, "aria-valuemin": node.minimum, "aria-valuemax": node.maximum }));
  return (point, wanted, { onLeft = false, lower = 0 } = {}) => {
    pull = wanted;
    element.style.translate = `${point.x}px ${point.y}px`;
    element.classList.toggle("flipped", onLeft);
    words.style.translate = `0 ${lower}px`;
    arrow.style.rotate = `${Math.atan2(pull.y, pull.x)}rad`;
    setText(words, `${label} ${Number(value().toFixed(2))}`);
    set(element, { "aria-valuenow": value() });
  };
}

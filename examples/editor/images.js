// The images that a level can use, in groups, as tiles; and the dialog in which one is chosen.

import { button, byId, fill, html, onArrows, set, setTabStop, setText } from "./dom.js";
import { markings, stock } from "./engine.js";
import { state } from "./store.js";
import { showImage, thumbnail } from "./thumbnails.js";
import { own } from "./values.js";

/** Stock images with no size of their own are for walls and the sky. */
export function imageGroups() {
  const images = state.work.level.images ?? {};
  const mine = Object.keys(images).filter((name) => images[name].file || !own(stock, name));
  const lent = Object.keys(stock).filter((name) => !mine.includes(name));
  const upright = lent.filter((name) => !markings.includes(name));
  const isSized = (name) => stock[name].width || stock[name].height;
  return {
    own: mine,
    props: upright.filter(isSized),
    markings: lent.filter((name) => markings.includes(name)),
    flat: upright.filter((name) => !isSized(name)),
  };
}

/** Fills `group` with a button for each name. `prepare(tile)` is called for each new one, whose `value` is its name. */
export function showTiles(group, names, prepare) {
  const make = () =>
    prepare(html("button", { type: "button", class: "tile", tabindex: -1 }, thumbnail(), html("span")));
  const tiles = fill(group, names.length, make);
  for (const [i, tile] of tiles.entries()) {
    set(tile, { value: names[i], title: names[i] });
    setText(tile.lastChild, names[i]);
    showImage(tile.firstChild, names[i]);
  }
  if (!tiles.some((tile) => tile.tabIndex === 0)) setTabStop(group, tiles[0]);
}

const dialog = byId("picker");
let answer;

function choose(name) {
  dialog.close();
  answer(name);
}

function showChoices() {
  const wanted = byId("picker-search").value.toLowerCase();
  const names = Object.values(imageGroups())
    .flat()
    .filter((name) => name.toLowerCase().includes(wanted));
  showTiles(byId("picker-tiles"), names, (tile) => set(tile, { onclick: () => choose(tile.value) }));
  return names;
}

/**
 * Asks for an image, and calls `then` with its name unless the user gives up. "None", if it is allowed, is
 * undefined.
 */
export function pickImage(then, { allowNone = false } = {}) {
  answer = then;
  byId("picker-search").value = "";
  byId("picker-none").replaceChildren(allowNone ? button("None", () => choose(undefined)) : "");
  showChoices();
  dialog.showModal();
}

set(byId("picker-search"), {
  oninput: showChoices,
  onkeydown(event) {
    const [first] = event.key === "Enter" ? showChoices() : [];
    if (first === undefined) return;
    event.preventDefault();
    choose(first);
  },
});
onArrows(byId("picker-tiles"), { press: false });

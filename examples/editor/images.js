// The images that a level can use, in groups, as tiles; and the dialog in which one is chosen.

import { button, byId, fill, html, onArrows, set, setTabStop, setText } from "./dom.js";
import { markings, stock } from "./engine.js";
import { state } from "./store.js";
import { showImage, thumbnail } from "./thumbnails.js";
import { own } from "./values.js";

/** Stock images with no size of their own are for walls and the sky. */
export function imageGroups() {
  const sized = Object.keys(stock).filter((name) => stock[name].width || stock[name].height);
  return {
    own: Object.keys(state.work.level.images ?? {}).filter((name) => !own(stock, name)),
    props: sized.filter((name) => !markings.includes(name)),
    markings,
    flat: Object.keys(stock).filter((name) => !sized.includes(name) && !markings.includes(name)),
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

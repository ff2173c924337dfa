// Makes the form for any value from its schema node.
//
// A control is made from a `spot`: `{node, path, label, edit}`, where `edit(update, gesture)` replaces the value with
// `update(value)`. The control is `{element, show(value, fallback), open(path)}`. It lasts while its value changes, so
// the focus and any drag do too. A group makes its controls when it is first opened.

import { button, html, icon, iconButton, set, setText } from "./dom.js";
import { pickImage } from "./images.js";
import { INPUTS } from "./inputs.js";
import { alongAhead } from "./layout.js";
import { namesOf } from "./names.js";
import { shapeOf } from "./ranges.js";
import { blank, imageKey } from "./schema.js";
import { go, state } from "./store.js";
import { KINDS, numberIn } from "./things.js";
import { showImage, thumbnail } from "./thumbnails.js";
import { labelOf, own, shortly, startsWith, withItem } from "./values.js";

const marks = ({ path, node }) => ({
  "data-path": JSON.stringify(path),
  "data-help": node.description && `${path.at(-1)}: ${node.description}`,
});

/** The spot of one item of a value. `base()` is what to start from if the value has been left out. */
function within(spot, key, node, label, base = () => ({})) {
  const edit = (update, gesture) =>
    spot.edit((value) => {
      const owner = value ?? base();
      return withItem(owner, key, update(own(owner, key)));
    }, gesture);
  return { node, path: [...spot.path, key], label, edit };
}

function inputFor({ node, label, edit }) {
  const input = INPUTS[node.kind](node, label, (value, gesture) => edit(() => value, gesture));
  for (const element of input.elements) set(element, { "aria-description": node.description });
  return input;
}

const line = (spot, ...elements) =>
  html("div", { class: "field", ...marks(spot) }, html("span", { class: "label" }, spot.label), ...elements);

function single(spot, ...tools) {
  const { elements, show } = inputFor(spot);
  return { element: line(spot, ...elements, ...tools), show };
}

/** The spots of a row's items. None can be left out, so one that is cleared goes back to what it would be. */
function rowSpots(spot, fallback) {
  const usual = () => fallback() ?? blank(spot.node, String);
  return spot.node.items.map((node, i) => {
    const item = within(spot, i, node, node.title ? labelOf(node.title) : `${spot.label} ${i + 1}`, usual);
    return { ...item, edit: (update, gesture) => item.edit((value) => update(value) ?? usual()[i], gesture) };
  });
}

/** A row of single values, on one line. */
function pair(spot, ...tools) {
  let usual;
  const spots = rowSpots(spot, () => usual);
  const inputs = spots.map(inputFor);
  const cells = inputs.map(({ elements }, i) => html("span", { class: "cell", title: spots[i].label }, ...elements));
  return {
    element: line(spot, ...cells, ...tools),
    show(value, fallback) {
      usual = fallback;
      for (const [i, input] of inputs.entries()) input.show(value?.[i], fallback?.[i]);
    },
  };
}

/** Several controls, each of which shows the item at the end of its own path. */
function together(spots, make = (spot) => control(spot)) {
  const controls = spots.map(make);
  return {
    element: html("div", { class: "fields" }, ...controls.map((each) => each.element)),
    show(value, fallback) {
      for (const [i, { path, node }] of spots.entries()) {
        controls[i].show(own(value, path.at(-1)), own(fallback, path.at(-1)) ?? node.default);
      }
    },
    open: (path) => controls.find((_, i) => startsWith(path, spots[i].path))?.open?.(path),
  };
}

/** The fields of an object, less those in `except`. */
export function fields(spot, except = []) {
  const shown = Object.entries(spot.node.fields).filter(([key]) => !except.includes(key));
  return together(shown.map(([key, node]) => within(spot, key, node, shapeOf(node)?.label ?? labelOf(key))));
}

function row(spot) {
  let usual;
  const all = together(rowSpots(spot, () => usual));
  const show = (value, fallback) => {
    usual = fallback;
    all.show(value, fallback);
  };
  return { ...all, show };
}

/** A new thing that stands at one place on the section is put where it can be seen. */
function inSight(node, value) {
  const kind = KINDS.find((each) => each.node.fields === node.fields);
  const spreads = !kind || kind.start === "from" || numberIn(kind, value, "every") > 0;
  return spreads ? value : { ...value, [kind.start]: alongAhead() };
}

/** Calls `then` with a new value of a node, once the user has chosen any image that it needs. */
function withNew(node, then) {
  const made = (image) =>
    blank(node, (kind) => (kind === "image" ? image : (namesOf(state.work.level, kind).at(-1) ?? "")));
  if (node.names === "image" || imageKey(node)) pickImage((image) => then(made(image)));
  else then(made());
}

/** A few words on what an object holds, for when it is folded away. */
function gist(node, value) {
  const wordsFor = ([key, item]) => {
    if (node.fields[key]?.choices) return item;
    return typeof item === "number" ? `${key} ${shortly(item)}` : key;
  };
  const said = Object.entries(node.fields ? (value ?? {}) : {}).filter(([key]) => key !== imageKey(node));
  return said.map(wordsFor).join(", ").replaceAll("_", " ");
}

const isThing = (path) => path[2] === "sections" && path.length === (typeof path.at(-1) === "number" ? 6 : 5);

/** An object or a row that folds away under its label. */
function group(spot, ...tools) {
  const { node, path } = spot;
  const [picture, title, words] = [imageKey(node) ? thumbnail() : "", html("b"), html("small")];
  let inside;
  let shown = [];
  const setOpen = (open) => {
    inside ??= open ? (node.fields ? fields(spot) : row(spot)) : undefined;
    if (open && !inside.element.isConnected) element.append(inside.element);
    if (!open) inside?.element.remove();
    set(toggle, { "aria-expanded": String(open) });
    if (open) inside.show(...shown);
  };
  const isOpen = () => toggle.ariaExpanded === "true";
  const flip = () => {
    setOpen(!isOpen());
    if (isThing(path)) go({ item: isOpen() ? path : undefined });
  };
  const toggle = button(icon("chevron"), flip, { class: "toggle", "aria-expanded": "false" });
  toggle.append(picture, title, words);
  const element = html("div", { class: "group", ...marks(spot) }, html("div", { class: "head" }, toggle, ...tools));
  return {
    element,
    show(value, fallback) {
      shown = [value, fallback];
      const image = picture && String(own(value, imageKey(node)) ?? "");
      if (picture) showImage(picture, image);
      setText(title, image && typeof path.at(-1) === "number" ? image : spot.label);
      setText(words, gist(node, value));
      element.classList.toggle("selected", JSON.stringify(state.place.item) === element.dataset.path);
      if (isOpen()) inside.show(value, fallback);
    },
    open(target) {
      setOpen(true);
      inside.open(target);
    },
  };
}

/** A line with a button that adds something at a spot. `added(value)` gives the new thing's path. */
function adder(spot, node, added) {
  const add = () => withNew(node, (value) => openAt(added(inSight(node, value))));
  return html("div", { class: "adder" }, html("span", {}, spot.label), iconButton("plus", `Add to ${spot.label}`, add));
}

/** Has the form open at a path in the next frame, and selects what is there if it is a thing on the section. */
const openAt = (path) => go({ item: isThing(path) ? path : state.place.item, opening: { path, focus: true } });

/** Deletes what is at a spot, and leaves the focus on the button that would add it again. */
function remover(spot, parent, left) {
  return iconButton("trash", `Delete ${spot.label}`, () => {
    spot.edit(left);
    go({ item: undefined, opening: { path: parent.path, focus: true } });
  });
}

/** An object that may be there or not. Null takes away one that would be there if nothing were said. */
function optional(spot) {
  let usual;
  const present = group(
    spot,
    remover(spot, spot, () => (usual ? null : undefined)),
  );
  const add = (value) => {
    spot.edit(() => value);
    return spot.path;
  };
  const absent = set(adder(spot, spot.node, add), marks(spot));
  const element = html("div");
  return {
    element,
    open: (path) => present.element.isConnected && present.open(path),
    show(value, fallback) {
      usual = fallback;
      const shown = (value === undefined ? fallback : value) ? present.element : absent;
      if (element.firstChild !== shown) element.replaceChildren(shown);
      present.show(value, fallback);
    },
  };
}

function list(spot) {
  const node = { ...spot.node.item, needed: true };
  const items = [];
  let shown = [];
  const add = (value) => {
    const index = shown.length;
    spot.edit(() => [...shown, node.kind === "row" ? (shown.at(-1) ?? value) : value]);
    return [...spot.path, index];
  };
  const element = html("div", { class: "list", ...marks(spot) }, adder(spot, node, add));
  const makeItem = (i) => {
    const item = within(spot, i, node, `${spot.label} ${i}`, () => shown);
    return control(
      item,
      remover(item, spot, () => undefined),
    );
  };
  return {
    element,
    open: (path) => items[path[spot.path.length]]?.open?.(path),
    show(value, fallback) {
      shown = value ?? fallback ?? [];
      while (items.length > shown.length) items.pop().element.remove();
      while (items.length < shown.length) element.append(items[items.push(makeItem(items.length)) - 1].element);
      for (const [i, item] of items.entries()) item.show(shown[i]);
    },
  };
}

/** `tools` are buttons that go on the control's first line. */
function control(spot, ...tools) {
  const { node } = spot;
  if (INPUTS[node.kind]) return single(spot, ...tools);
  if (node.kind === "list") return list(spot);
  if (node.items?.every((item) => INPUTS[item.kind])) return pair(spot, ...tools);
  return node.optional ? optional(spot) : group(spot, ...tools);
}

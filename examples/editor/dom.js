// Makes elements, and gives them drags and arrow keys. Text only ever enters the page as text.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** Sets attributes, or listeners for keys such as `onclick`. False or undefined takes an attribute away. */
export function set(element, attributes) {
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key.slice(2), value);
    else if (value === undefined || value === false) element.removeAttribute(key);
    else if (element.getAttribute(key) !== String(value)) element.setAttribute(key, value);
  }
  return element;
}

export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export const svg = (tag, attributes = {}) => set(document.createElementNS(SVG, tag), attributes);

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** One of the symbols in icons.svg. */
export function icon(name) {
  const element = svg("svg", { class: "icon", "aria-hidden": "true" });
  element.append(svg("use", { href: `icons.svg#${name}` }));
  return element;
}

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const iconButton = (name, title, onclick) =>
  button(icon(name), onclick, { class: "tool", title, "aria-label": title });

/** Gives `parent` `count` children, and keeps those that it has, so that none loses the focus. */
export function fill(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children];
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** The `d` of an SVG line through some points. */
export const lineThrough = (points) =>
  points.map(({ x, y }, i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

/** Where a pointer is, in CSS pixels from an element's top left. */
export function pointIn(element, event) {
  const box = element.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

/**
 * Calls `begin(event)` when the main button goes down on `element`. That may return `{move, end}`. `move(event, by)`
 * is called once the pointer has left the spot, and `end(event, moved)` when it is let go.
 */
export function onDrag(element, begin) {
  element.addEventListener("pointerdown", (first) => {
    const drag = first.button === 0 && begin(first);
    if (!drag) return;
    const listening = new AbortController();
    const listen = (type, listener) => window.addEventListener(type, listener, { signal: listening.signal });
    let moved = false;
    listen("pointermove", (event) => {
      const by = { x: event.clientX - first.clientX, y: event.clientY - first.clientY };
      moved ||= Math.hypot(by.x, by.y) > 3;
      if (moved) drag.move?.(event, by);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      listen(type, (event) => {
        listening.abort();
        drag.end?.(event, moved);
      });
    }
  });
}

/** The way that each arrow key points on the screen. */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Makes one of the buttons in `group` its only stop for Tab. If the focus is in the group, it goes there. */
export function setTabStop(group, stop) {
  for (const each of group.querySelectorAll("button")) set(each, { tabindex: each === stop ? 0 : -1 });
  if (group.contains(document.activeElement)) stop?.focus();
}

/** Lets the arrow keys, Home and End move among the buttons in `group`, and perhaps press the one that they reach. */
export function onArrows(group, { press }) {
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll("button")];
    const way = ARROWS[event.key];
    const index = way ? buttons.indexOf(event.target) + way.x + way.y : { Home: 0, End: buttons.length - 1 }[event.key];
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    if (!buttons[index]) return;
    setTabStop(group, buttons[index]);
    if (press) buttons[index].click();
  });
}

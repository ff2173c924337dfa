// The inputs for single values: one maker for each kind of schema node.
//
// A maker is given the node, the input's label and `write(value, gesture)`, where undefined leaves the value out. It
// gives `{elements, show(value, fallback)}`, where the fallback is what holds if the value is left out.

import { ARROWS, button, fill, html, set, setText } from "./dom.js";
import { pickImage } from "./images.js";
import { namesOf } from "./names.js";
import { allowed, rangeOf } from "./ranges.js";
import { state } from "./store.js";
import { showImage, thumbnail } from "./thumbnails.js";
import { labelOf, numberOr, shortly } from "./values.js";

/** An input whose changes are one gesture until it reports that they are complete. */
function gestureInput(attributes, onValue) {
  let gesture = {};
  const input = html("input", { ...attributes, autocomplete: "off", spellcheck: "false" });
  const finish = () => {
    gesture = {};
  };
  return set(input, { oninput: () => onValue(input.value, gesture), onchange: finish, onblur: finish });
}

/** Text that makes no sense is written as it is, and the library says what is wrong with it. */
function textBox(label, write, parse = (text) => text) {
  let shown;
  const box = gestureInput({ type: "text", "aria-label": label }, (text, gesture) => {
    shown = text.trim() === "" ? undefined : parse(text);
    write(shown, gesture);
  });
  const show = (value, fallback) => {
    if (value !== shown) box.value = shortly(value) ?? "";
    shown = value;
    set(box, { placeholder: shortly(fallback) ?? "–" });
  };
  return { box, show };
}

function text(_node, label, write) {
  const { box, show } = textBox(label, write);
  return { elements: [box], show };
}

/** A sign alone is the start of a number. */
const numberFrom = (typed) => (/^[-+]?\.?$/.test(typed) ? 0 : numberOr(Number(typed), typed));

function number(node, label, write) {
  const { box, show } = textBox(label, write, numberFrom);
  const slider = gestureInput({ type: "range", tabindex: -1, "aria-hidden": "true" }, (value, gesture) =>
    write(Number(value), gesture),
  );
  let range;
  let usual;
  const nudge = (event) => {
    if (!ARROWS[event.key]?.y) return;
    event.preventDefault();
    const from = numberOr(Number(box.value || usual), 0);
    box.value = allowed(node, from - ARROWS[event.key].y * range.stride * (event.shiftKey ? 10 : 1), range.step);
    box.dispatchEvent(new Event("input"));
  };
  return {
    elements: [slider, set(box, { class: "number", inputmode: "decimal", onkeydown: nudge })],
    show(value, fallback) {
      show(value, fallback);
      [range, usual] = [rangeOf(node, fallback), fallback];
      set(slider, { min: range.low, max: range.high, step: range.step, class: value === undefined && "unset" });
      slider.value = numberOr(value, fallback ?? range.low);
    },
  };
}

/** The picker knows no opacity, so that is kept from the text. */
function color(_node, label, write) {
  const { box, show } = textBox(label, write);
  let opacity = "";
  const picker = gestureInput({ type: "color", "aria-label": `${label} picker` }, (value, gesture) =>
    write(value + opacity, gesture),
  );
  return {
    elements: [picker, set(box, { class: "hex" })],
    show(value, fallback) {
      show(value, fallback);
      const written = /^#[\da-f]+$/i.exec(value ?? fallback)?.[0] ?? "";
      const full = written.length > 5 ? written : written.replace(/\w/g, "$&$&");
      opacity = full.slice(7, 9);
      picker.value = full.length >= 7 ? full.slice(0, 7) : "#000000";
      picker.classList.toggle("unset", full === "");
    },
  };
}

function boolean(_node, label, write) {
  const box = html("input", { type: "checkbox", "aria-label": label, onchange: () => write(box.checked) });
  return {
    elements: [box],
    show(value, fallback) {
      box.checked = value ?? fallback;
    },
  };
}

/** `choices()` gives the values. One that is not among them is listed too, so that it can be seen. */
function menu(node, label, write, choices, wordsFor) {
  let values = [];
  const select = html("select", { "aria-label": label, onchange: () => write(values[select.selectedIndex]) });
  return {
    elements: [select],
    show(value, fallback) {
      const shown = value ?? fallback;
      values = [...new Set([...(node.needed || fallback ? [] : [undefined]), ...choices(), shown])];
      for (const [i, option] of fill(select, values.length, () => html("option")).entries()) {
        setText(option, values[i] === undefined ? "–" : wordsFor(values[i]));
      }
      select.selectedIndex = values.indexOf(shown);
    },
  };
}

const choice = (node, label, write) => menu(node, label, write, () => node.choices, labelOf);

function image(node, label, write) {
  const [picture, words] = [thumbnail(), html("span")];
  const opener = button(picture, () => pickImage(write, { allowNone: !node.needed }), { class: "image" });
  opener.append(words);
  return {
    elements: [opener],
    show(value, fallback) {
      const shown = String(value ?? fallback ?? "");
      setText(words, shown || "Choose…");
      set(opener, { "aria-label": `${label}: ${shown || "none"}` });
      showImage(picture, shown);
    },
  };
}

function name(node, label, write) {
  if (node.names === "image") return image(node, label, write);
  return menu(node, label, write, () => namesOf(state.work.level, node.names), String);
}

export const INPUTS = { number, text, color, boolean, choice, name };

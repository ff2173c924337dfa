// The form of settings. It names none of them: each field is a number, and they go to racer::Settings in order.

import { keep, recall } from "./storage.js";

const form = document.getElementById("settings");
const fields = [...form.querySelectorAll("[name]")];

function read(field) {
  if (field.type === "checkbox") return Number(field.checked);
  return field.matches("select") ? field.selectedIndex : field.valueAsNumber;
}

function write(field, number) {
  if (field.type === "checkbox") field.checked = number !== 0;
  else if (!field.matches("select")) field.valueAsNumber = number;
  else if (field.options[number]) field.selectedIndex = number;
}

function showLabel(field) {
  const output = field.parentElement.querySelector(":scope > output");
  if (output) output.value = read(field).toFixed(1);
}

/** A hidden field is on if the address has its name, as in ?autopilot. */
function restore() {
  const address = new URLSearchParams(location.search);
  for (const field of fields) {
    write(field, field.hidden ? Number(address.has(field.name)) : (recall(field.name) ?? read(field)));
    showLabel(field);
  }
}

export function readSettings() {
  return fields.map(read);
}

export function listenToSettings() {
  restore();
  addEventListener("pageshow", restore); // Back may bring the page as it was left, which another tab has outdated
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    keep(target.name, read(target));
    showLabel(target);
  });
}

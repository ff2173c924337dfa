// Every command, with its label and its key. Buttons name theirs in `data-command`, and the help lists them all.

import { byId, html, icon, set } from "./dom.js";
import { isDriving, toggleDrive } from "./drive.js";
import { chooseFiles } from "./imports.js";
import { focusTab } from "./inspector.js";
import { drawLap } from "./lap.js";
import { visitSection } from "./layout.js";
import { showLevels } from "./levels.js";
import { zoomMap } from "./map.js";
import { hasArt, save } from "./saving.js";
import * as sections from "./sections.js";
import * as stages from "./stages.js";
import { canRedo, canUndo, currentStage, redo, state, undo } from "./store.js";

const hasNext = () => state.place.section < currentStage().sections.length - 1;
const hasPrevious = () => state.place.section > 0;

function deleteSelected() {
  if (byId("nodes").contains(document.activeElement)) run(COMMANDS.deleteStage);
  else if (sections.selectedThing()) sections.deleteThing();
  else run(COMMANDS.deleteSection);
}

/**
 * Each has `run`, `says` what it does, and may have `keys`, a `label`, an `icon`, and a test of whether it `can`
 * run.
 */
const COMMANDS = {
  levels: {
    says: "Start from a sample, or go back to earlier work",
    label: "Levels",
    icon: "levels",
    keys: ["L"],
    run: showLevels,
  },
  open: {
    says: "Open a level, PNGs, a sprite sheet or a circuit",
    label: "Open",
    icon: "open",
    keys: ["Ctrl+O"],
    run: chooseFiles,
  },
  addArt: { says: "Add PNGs or a sprite sheet", label: "Add files…", run: chooseFiles },
  save: {
    says: "Save the level as one file, with its art",
    label: "Save",
    icon: "save",
    keys: ["Ctrl+S"],
    run: () => save(true),
  },
  saveBare: {
    says: "Save the level without its art, to put beside that",
    label: "Save without art",
    run: () => save(false),
    can: hasArt,
  },
  undo: { says: "Undo", icon: "undo", keys: ["Ctrl+Z"], run: undo, can: canUndo },
  redo: { says: "Redo", icon: "redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], run: redo, can: canRedo },
  drive: { says: "Drive from here, and come back", label: "Drive", icon: "play", keys: ["D"], run: toggleDrive },
  previous: {
    says: "Select the section before",
    keys: [","],
    run: () => visitSection(state.place.section - 1),
    can: hasPrevious,
  },
  next: {
    says: "Select the section after",
    keys: ["."],
    run: () => visitSection(state.place.section + 1),
    can: hasNext,
  },
  addSection: {
    says: "Add a section after this one",
    label: "Add",
    icon: "plus",
    keys: ["A"],
    run: sections.addSection,
  },
  split: {
    says: "Split the section at the camera",
    label: "Split",
    icon: "split",
    keys: ["S"],
    run: sections.splitSection,
    can: sections.canSplit,
  },
  duplicate: {
    says: "Put a copy after the section",
    label: "Copy",
    icon: "copy",
    keys: ["C"],
    run: sections.duplicateSection,
  },
  copy: {
    says: "Copy the section, to paste elsewhere",
    keys: ["Ctrl+C"],
    run: sections.copySection,
    can: () => getSelection().isCollapsed,
  },
  paste: {
    says: "Paste it after the selected section",
    keys: ["Ctrl+V"],
    run: sections.pasteSection,
    can: sections.canPaste,
  },
  earlier: {
    says: "Move the section earlier",
    icon: "left",
    keys: ["<"],
    run: () => sections.moveSection(state.place.section - 1),
    can: hasPrevious,
  },
  later: {
    says: "Move the section later",
    icon: "right",
    keys: [">"],
    run: () => sections.moveSection(state.place.section + 1),
    can: hasNext,
  },
  deleteSection: {
    says: "Delete the section",
    icon: "trash",
    run: sections.deleteSection,
    can: sections.canDeleteSection,
  },
  delete: { says: "Delete the selected thing, section or stage", keys: ["Delete"], run: deleteSelected },
  addStage: { says: "Add a stage after this one", label: "Stage", icon: "plus", run: stages.addStage },
  addFork: { says: "End this stage in a fork", label: "Fork", icon: "fork", run: stages.addFork, can: stages.canFork },
  makeStart: {
    says: "Start the level with this stage",
    label: "Start here",
    run: stages.makeStart,
    can: () => state.place.stage > 0,
  },
  deleteStage: { says: "Delete the stage", icon: "trash", run: stages.deleteStage, can: stages.canDeleteStage },
  drawLap: { says: "Draw a lap, as a new level", label: "Draw a lap", icon: "pencil", run: drawLap },
  zoomIn: { says: "Zoom the map in on the section", icon: "plus", keys: ["+", "="], run: () => zoomMap(1.6) },
  zoomOut: { says: "Zoom the map out", icon: "minus", keys: ["-"], run: () => zoomMap(1 / 1.6) },
  handle: { says: "Go to the bend's handle", keys: ["B"], run: () => document.querySelector(".handle").focus() },
  tab: { says: "Go to the first tab; 2 to 5 go to the others", keys: [..."12345"], run: (key) => focusTab(key - 1) },
  help: { says: "List the keys", icon: "help", keys: ["?"], run: () => byId("keys").showModal() },
};

const canRun = (command) => command.can?.() ?? true;

function run(command) {
  if (canRun(command)) command.run();
}

export function show() {
  for (const button of document.querySelectorAll("[data-command]")) {
    const command = COMMANDS[button.dataset.command];
    set(button, { "aria-disabled": !canRun(command) && "true" }); // a button that is `disabled` would lose the focus
    if (button.title) continue;
    button.prepend(command.icon ? icon(command.icon) : "", command.label ?? "");
    button.classList.toggle("tool", !command.label);
    set(button, {
      title: command.says + (command.keys ? ` (${command.keys[0]})` : ""),
      "aria-label": !command.label && command.says,
    });
  }
}

function keysOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

/**
 * A box for text keeps its own keys, but for those that save, open and undo. A name is undone as text until it
 * is entered.
 */
function belongsToInput(target, command) {
  if (target.matches(".name") && (command === COMMANDS.undo || command === COMMANDS.redo)) return true;
  return (
    target.matches("input[type=text], select") &&
    ![COMMANDS.save, COMMANDS.open, COMMANDS.undo, COMMANDS.redo].includes(command)
  );
}

/** Escape leaves a field, or else puts the messages away. */
function leave(target) {
  if (isDriving()) return toggleDrive();
  if (!target.matches("input, select")) byId("notices").replaceChildren();
  byId("picture").focus();
}

function commandFor(event) {
  const command = Object.values(COMMANDS).find(({ keys }) => keys?.includes(keysOf(event)));
  if (!command || belongsToInput(event.target, command) || !canRun(command)) return undefined;
  if (command === COMMANDS.drive) return event.repeat ? undefined : command;
  return isDriving() ? undefined : command;
}

addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.altKey || !event.key) return;
  if (event.key === "Escape") leave(event.target);
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  // A name that is still being typed counts.
  if (event.target.matches(".name")) event.target.dispatchEvent(new Event("change"));
  command.run(event.key);
});

addEventListener("click", ({ target }) => {
  const command = COMMANDS[target.closest("[data-command]")?.dataset.command];
  if (command) run(command);
  if (target.closest("[data-closes]")) target.closest("dialog").close();
});

for (const { keys, says } of Object.values(COMMANDS).filter((command) => command.keys)) {
  byId("key-list").append(html("dt", {}, html("kbd", {}, keys[0])), html("dd", {}, says));
}

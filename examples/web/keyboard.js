// Shares the keyboard between the game and the page's own controls.

import { ask, hold } from "./commands.js";

const ACTIONS = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "throttle", ArrowDown: "brake", Space: "boost",
  KeyA: "left", KeyD: "right", KeyW: "throttle", KeyS: "brake",
};
const COMMANDS = { Enter: "start", NumpadEnter: "start", KeyR: "restart", KeyP: "pause", Escape: "pause" };

// The keys that work each kind of control.
const CONTROL_KEYS = [
  ["[type=range]", ["ArrowLeft", "ArrowRight"]],
  ["[type=checkbox]", ["Space"]],
  ["select", ["ArrowLeft", "ArrowRight", "Space", "Enter", "NumpadEnter"]],
  ["button", ["Space", "Enter", "NumpadEnter"]],
];

const down = new Set(); // the driving keys that the game has
let tabbed = false; // the focus came by Tab, and the player has not driven since

/** A control has its keys only if it was reached by Tab, and only until the player drives again. */
function isForControl({ target, code }) {
  if (!tabbed || down.size > 0) return false;
  return CONTROL_KEYS.some(([kind, codes]) => target.matches(kind) && codes.includes(code));
}

function drive(code) {
  if (tabbed) document.activeElement.blur();
  tabbed = false;
  down.add(code);
  hold(code, ACTIONS[code]);
}

function release(code) {
  down.delete(code);
  hold(code);
}

function releaseAll() {
  down.forEach(release);
}

function press(event) {
  const { code } = event;
  if (code === "Tab") tabbed = true;
  if (event.metaKey) releaseAll(); // macOS reports no key going up while Command is down
  if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
  if (ACTIONS[code] || COMMANDS[code]) event.preventDefault(); // or its repeats would work the focused control
  if (event.repeat) return;
  if (ACTIONS[code]) drive(code);
  if (COMMANDS[code]) ask(COMMANDS[code]);
  document.querySelector(`[data-key="${code}"]`)?.click();
}

export function listenToKeyboard() {
  addEventListener("keydown", press);
  addEventListener("keyup", (event) => {
    if (down.has(event.code)) event.preventDefault(); // some browsers press a focused button as Space goes up
    release(event.code);
  });
  addEventListener("pointerdown", ({ target }) => {
    tabbed = false;
    if (target.closest("select")) releaseAll();
  });
  // Like the list of a select, a menu or another window would get the news that a key has gone up.
  for (const type of ["contextmenu", "blur", "pagehide"]) addEventListener(type, releaseAll);
}

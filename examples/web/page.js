// Starts the racer's page.

import { ask } from "./commands.js";
import { loadGame } from "./game.js";
import { listenToKeyboard } from "./keyboard.js";
import { play } from "./loop.js";
import { listenToPad } from "./pad.js";
import { Screen } from "./screen.js";
import { listenToSettings } from "./settings.js";
import { showNotice } from "./status.js";
import { recall } from "./storage.js";
import { listenToTaps } from "./taps.js";

function listen() {
  listenToSettings();
  listenToKeyboard();
  listenToPad();
  listenToTaps();
  for (const element of document.querySelectorAll("[data-command]")) {
    element.addEventListener("click", () => ask(element.dataset.command));
  }
  for (const type of ["blur", "pagehide"]) addEventListener(type, () => ask("away"));
  document.addEventListener("visibilitychange", () => ask("away"));
}

try {
  listen();
  await play(new Screen(document.getElementById("screen")), loadGame(recall("league") ?? 0));
} catch (error) {
  showNotice(`The game cannot run: ${error.message}`);
}

// Runs the game: an update and a picture for each frame of the display.

import { loadFullSize, loadPreview } from "./art.js";
import { ask, takeCommands } from "./commands.js";
import { readSettings } from "./settings.js";
import { showFrameTime, showNotice, showPhase } from "./status.js";
import { keep } from "./storage.js";

let state = {}; // the game's phase and league

function update(game, seconds) {
  const before = state;
  state = game.update(seconds, readSettings(), takeCommands(before.phase));
  if (state.phase !== before.phase) showPhase(state.phase);
  if (state.league > before.league) keep("league", state.league);
}

function frame({ game, screen }, seconds) {
  const began = performance.now();
  update(game, seconds);
  const picture = game.paint(screen.size());
  screen.draw(picture);
  showFrameTime(picture, performance.now() - began);
}

async function playUntilLost(art, signal) {
  frame(art, 0);
  showNotice();
  let before = await new Promise(requestAnimationFrame);
  loadFullSize(art, signal);
  for (let now = before; !signal.aborted; now = await new Promise(requestAnimationFrame)) {
    frame(art, (now - before) / 1000);
    before = now;
  }
}

/** Ends only by throwing. If the WebGL context is lost, the race pauses, and the art is loaded again for the next. */
export async function play(screen, gameToCome) {
  for (;;) {
    const { lost, restored } = screen.setUp();
    const art = await loadPreview(screen, gameToCome);
    await playUntilLost(art, lost);
    ask("away");
    update(art.game, 0);
    showNotice("The browser has taken WebGL away. The game will go on when it comes back; if it does not, reload.");
    await restored;
  }
}

// The game in racer.wasm, in JavaScript's terms.

import { arrayAt } from "./memory.js";
import { loadModule } from "./module.js";

const PHASES = ["title", "racing", "paused", "finish", "results"]; // racer::Phase

export async function loadGame(league) {
  const module = await loadModule("racer.wasm");
  module.open(league);
  return {
    /** Draws the images of one entry of sheets.json from that sheet, from now on. */
    useSheet({ sheet, regions }) {
      for (const region of regions) module.addRegion(...region);
      module.addSheet(...sheet);
    },

    /** Moves the game on, and gives its phase and league. */
    update(seconds, settings, { steer, throttle, brake, boost, start, restart, pause, away }) {
      arrayAt(module, module.settings(), Float32Array).set(settings);
      const phase = module.update(seconds, steer, throttle, brake, boost, start, restart, pause, away);
      return { phase: PHASES[phase], league: module.league() };
    },

    /** Gives a frame for Screen.draw(), which lasts until the game is next called. */
    paint({ width, height }) {
      const vertices = arrayAt(module, module.paint(width, height, 0, 0), Uint8Array);
      const numbers = arrayAt(module, module.batches(), Int32Array);
      const batches = [];
      for (let i = 0; i < numbers.length; i += 3) {
        batches.push({ sheet: numbers[i], first: numbers[i + 1], count: numbers[i + 2] });
      }
      return { width, height, vertices, batches };
    },
  };
}

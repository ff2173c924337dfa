// Gathers what the keys, fingers and buttons ask of the game into the fields of racer::Commands.

const held = new Map(); // the action of each key and each finger that is down
const asked = new Set(); // what was asked for, or held however briefly, since the last frame

function holds(action) {
  return [...held.values()].includes(action);
}

/** Asks for "start", "restart", "pause" or "away" in the next frame. */
export function ask(command) {
  if (command === "pause" && asked.delete(command)) return; // two in one frame undo each other
  asked.add(command);
}

/** A key or a finger holds "left", "right", "throttle", "brake" or "boost"; with no action, it lets go. */
export function hold(source, action) {
  if (!action) {
    held.delete(source);
  } else if (held.get(source) !== action) {
    held.set(source, action);
    asked.add(action).add("drive");
  }
}

/** The commands for one frame. Any driving control leaves the title, but not the results or a pause. */
export function takeCommands(phase) {
  const wants = (action) => asked.has(action) || holds(action);
  const commands = Object.fromEntries(
    ["throttle", "brake", "boost", "start", "restart", "pause", "away"].map((action) => [action, wants(action)]),
  );
  commands.steer = wants("right") - wants("left");
  commands.start ||= phase === "title" && asked.has("drive");
  asked.clear();
  return commands;
}

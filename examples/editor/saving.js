// Hands the level to the user as a file.

import { html } from "./dom.js";
import * as engine from "./engine.js";
import { reveal } from "./inspector.js";
import { tell, warn, withdraw } from "./notices.js";
import { state } from "./store.js";

export const hasArt = () => Object.values(state.work.level.images ?? {}).some((image) => image.file);

function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** A level with a fault is not saved, since no game would open it. */
export function save(withArt) {
  const faults = engine.load(state.work).errors;
  if (faults.length > 0) {
    if (state.faults.length > 0) reveal(state.faults[0].path);
    return warn("saving", ["The level was not saved, as no game would open it. Mend this, or undo it:", ...faults]);
  }
  const name = `${state.work.name || "level"}.json`;
  const { text, errors } = engine.save(withArt);
  if (errors.length > 0) {
    return warn(
      "saving",
      [`"${name}" was not saved.`, ...errors],
      withArt && { label: "Save without art", run: () => save(false) },
    );
  }
  withdraw("saving");
  download(name, text);
  const art = withArt ? ", with its art inside it" : ". Its art must be beside it, at the paths that its images give";
  tell(`Saved "${name}"${hasArt() ? art : ""}.`);
}

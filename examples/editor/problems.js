// Lists the level's faults over the picture. Each leads to the value that it is about.

import { button, byId, fill, setText } from "./dom.js";
import { reveal } from "./inspector.js";
import { state } from "./store.js";

const MOST = 3;

export function show() {
  const { faults } = state;
  byId("problems").hidden = faults.length === 0;
  const count = faults.length === 1 ? "1 problem" : `${faults.length} problems`;
  setText(byId("problem-count"), `${count}. This is the last good picture.`);
  const make = (i) => button("", () => reveal(state.faults[i].path));
  for (const [i, line] of fill(byId("problem-list"), Math.min(faults.length, MOST), make).entries())
    setText(line, faults[i].text);
}

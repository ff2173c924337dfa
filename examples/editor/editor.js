// Runs the editor. In each frame that is asked for, the library looks at the work, and then each panel shows the state.

import * as commands from "./commands.js";
import { byId, set, setText } from "./dom.js";
import { advance, isDriving, toggleDrive } from "./drive.js";
import * as engine from "./engine.js";
import { faultFrom } from "./faults.js";
import * as graph from "./graph.js";
import * as inspector from "./inspector.js";
import { keep, restoreLatest } from "./keeper.js";
import * as map from "./map.js";
import { warn } from "./notices.js";
import * as palette from "./palette.js";
import * as picture from "./picture.js";
import * as problems from "./problems.js";
import * as profile from "./profile.js";
import * as sky from "./sky.js";
import { changeWork, onFrame, redraw, state, undo } from "./store.js";
import { openWork, resumeWork, sampleWork } from "./works.js";

const PANELS = [picture, map, profile, graph, inspector, palette, sky, problems, commands];
const sizes = {}; // of the panels that draw to fit, by id
let visited;
let restarting = false;
let failures = 0; // since the last whole frame

/** Leaves the module with the last good level, and finds the shape of the selected stage in that. */
function check() {
  const { work, place } = state;
  if (work !== state.checked) {
    state.faults = engine.load(work).errors.map((text) => faultFrom(text, work.level));
    if (state.faults.length === 0) state.good = work;
    state.checked = work;
  }
  engine.load(state.good);
  const wanted = String([engine.edition(), place.stage, place.right]);
  if (wanted !== visited) state.stations = engine.visit(place.stage, place.right);
  visited = wanted;
}

function showName() {
  if (document.activeElement !== byId("name")) byId("name").value = state.work.name;
  document.title = `${state.work.name} · pseudo3d editor`;
}

/** The module stops when a level needs more memory than the browser gives. If it stops again, so does the page. */
async function recover() {
  restarting = true;
  if (++failures > 1) {
    setText(set(byId("notice"), { hidden: false }), "The editor has stopped, for lack of memory. Reload the page.");
    return;
  }
  if (isDriving()) toggleDrive();
  if (state.work !== state.checked) {
    undo();
    warn("memory", ["That change needs more memory than the browser gives, so it has been undone."]);
  }
  await engine.restart();
  restarting = false;
  redraw();
}

function frame(now) {
  if (restarting) return;
  try {
    if (engine.hasStopped()) return recover();
    advance(now);
    check();
    for (const panel of PANELS) panel.show(sizes);
    showName();
    keep();
    byId("notice").hidden = true;
    failures = 0;
  } catch (error) {
    if (!engine.hasStopped()) throw error;
    recover();
  }
}

function measure() {
  for (const id of ["picture", "map", "profile", "graph"])
    sizes[id] = { width: byId(id).clientWidth, height: byId(id).clientHeight };
  redraw();
}

const kept = await restoreLatest();
state.good = sampleWork("");
if (kept) resumeWork(kept);
else openWork(sampleWork("stages"));

measure();
const observer = new ResizeObserver(measure);
for (const id of Object.keys(sizes)) observer.observe(byId(id));
set(byId("name"), {
  onchange: ({ target }) =>
    changeWork((work) => ({ ...work, name: target.value.trim() || work.name, sample: undefined })),
});
onFrame(frame);

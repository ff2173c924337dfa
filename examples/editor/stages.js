// Changes to the graph of stages. Each leaves a road to every stage.

import { visitSection } from "./layout.js";
import { namesOf, redirected } from "./names.js";
import { change, currentStage, go, state } from "./store.js";
import { freeName, withItem } from "./values.js";

export const nextOf = (stage) => stage.next ?? [];

/** The names of the stages that a road from the first leads to. */
function reachable(stages) {
  const names = new Set([stages[0].name]);
  for (const name of names)
    for (const next of nextOf(stages.find((stage) => stage.name === name) ?? {})) names.add(next);
  return names;
}

/** Hangs each stage that has been cut off on one that has an exit to spare, and best on one with no exit at all. */
function connected(stages) {
  const names = reachable(stages);
  const lost = stages.find((stage) => !names.has(stage.name));
  const withExits = (count) => stages.findIndex((stage) => names.has(stage.name) && nextOf(stage).length === count);
  const from = [withExits(0), withExits(1)].find((index) => index >= 0);
  if (!lost || from === undefined) return stages;
  return connected(stages.with(from, { ...stages[from], next: [...nextOf(stages[from]), lost.name] }));
}

/** A stage that loops alone leads to itself. */
const exitsOf = (stage) => (stage.loop ? [stage.name] : nextOf(stage));

/** Makes the selected stage lead to `next`, adds `added` to the level, and selects the last of those. */
function branch(next, added) {
  const stage = { ...withItem(currentStage(), "loop", undefined), next };
  change((level) => ({ ...level, stages: [...level.stages.with(state.place.stage, stage), ...added] }));
  visitSection(0, state.work.level.stages.length - 1);
  go({ tab: "stage" });
}

function newStage(next, taken = []) {
  const name = freeName("stage 2", [...namesOf(state.work.level, "stage"), ...taken]);
  return { name, next, sections: [{ segments: 150 }, { segments: 150, curve: 2 }, { segments: 200 }] };
}

export function addStage() {
  const added = newStage(exitsOf(currentStage()));
  branch([added.name], [added]);
}

export const canFork = () => nextOf(currentStage()).length < 2;

/** The new road is on the right, and goes on to where the one on the left does. */
export function addFork() {
  const [exit] = exitsOf(currentStage());
  const left = state.work.level.stages.find((stage) => stage.name === exit) ?? newStage([]);
  const right = newStage(exitsOf(left).slice(0, 1), [left.name]);
  branch([left.name, right.name], state.work.level.stages.includes(left) ? [right] : [left, right]);
}

export const canDeleteStage = () => state.work.level.stages.length > 1;

/** The roads that led to the stage go on to where it led. If it was the start, the next one is. */
export function deleteStage() {
  const gone = currentStage();
  const onward = nextOf(gone).filter((name) => name !== gone.name);
  const bridged = (stage) => {
    if (!nextOf(stage).includes(gone.name)) return stage;
    const instead = stage.next.length === 1 ? onward : onward.slice(0, 1);
    return { ...stage, next: [...new Set(stage.next.flatMap((name) => (name === gone.name ? instead : [name])))] };
  };
  change((level) => {
    const rest = level.stages.filter((stage) => stage !== gone).map(bridged);
    const start = (gone === level.stages[0] && rest.find((stage) => stage.name === onward[0])) || rest[0];
    const stages = connected([start, ...rest.filter((stage) => stage !== start)]);
    return redirected({ ...level, stages }, "stage", gone.name, undefined);
  });
  visitSection(0);
}

export function makeStart() {
  const start = currentStage();
  change((level) => ({ ...level, stages: connected([start, ...level.stages.filter((stage) => stage !== start)]) }));
  visitSection(0, 0);
}

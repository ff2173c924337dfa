// The controls under the picture: the hour and the weather to look at the level in, and the side of a fork.

import { byId, set } from "./dom.js";
import { segmentLength } from "./layout.js";
import { nextOf } from "./stages.js";
import { change, currentStage, go, setSky, state } from "./store.js";
import { numberOr } from "./values.js";

const [hour, air, side] = [byId("hour"), byId("weather"), byId("side")];

function weatherNamed(name) {
  const within = (segments) => segments * segmentLength();
  return {
    clear: {},
    fog: { visibility: within(55) },
    rain: { rain: 0.8, visibility: within(200) },
    snow: { snow: 0.8, visibility: within(140) },
  }[name];
}

const reset = () => setSky({ darkness: undefined, weather: undefined });

function keep() {
  const chosen = Object.entries(state.sky).filter(([, value]) => value !== undefined);
  change((level) => ({ ...level, ...Object.fromEntries(chosen) }));
  reset();
}

export function show() {
  const { darkness, weather } = state.sky;
  hour.value = darkness ?? numberOr(state.work.level.darkness, 0);
  if (!weather) air.value = "";
  byId("trial").hidden = darkness === undefined && !weather;
  side.hidden = nextOf(currentStage()).length !== 2;
  side.value = state.place.right ? "right" : "left";
}

set(hour, { oninput: () => setSky({ darkness: hour.valueAsNumber }) });
set(air, { onchange: () => setSky({ weather: weatherNamed(air.value) }) });
set(side, { onchange: () => go({ right: side.value === "right" }) });
set(byId("keep-sky"), { onclick: keep });
set(byId("reset-sky"), { onclick: reset });

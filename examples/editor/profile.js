// The stage from the side: a scrubber, a strip of its sections, and its heights with handles for rise and bank.

import { button, byId, fill, lineThrough, onArrows, onDrag, pointIn, set, setTabStop, setText } from "./dom.js";
import { addHandle, isDragging } from "./handles.js";
import {
  boundsOf,
  cameraSegment,
  moveCamera,
  segmentLength,
  selectedSpan,
  stationAt,
  stationsBetween,
  visitSection,
} from "./layout.js";
import { moveSection } from "./sections.js";
import { currentSection, currentStage, go, state } from "./store.js";
import { clamp, numberOr } from "./values.js";

const MARGIN = 16;
const BANK_ARM = 22;
const [panel, strip, scrubber] = [byId("profile"), byId("strip"), byId("scrubber")];
const placeRise = addHandle(panel, "rise");
const placeBank = addHandle(panel, "bank");
let view; // the first segment and the least height that show, and pixels to a segment and to a unit of height
let held = false;

/** Shows the whole stage, or else as much round the selected section as leaves that wide enough for its handles. */
function fitted({ width, height }) {
  const [[from, to], total] = [selectedSpan(), boundsOf().at(-1)];
  const span = Math.min(total, 20 * Math.max(to - from, total / currentStage().sections.length));
  const first = clamp((from + to - span) / 2, 0, total - span);
  const heights = state.stations
    .filter(({ segment }) => segment >= first && segment <= first + span)
    .map((each) => each.height);
  const [low, high] = [Math.min(stationAt(from).height, ...heights), Math.max(stationAt(from).height, ...heights)];
  const range = Math.max(high - low, 30 * segmentLength());
  return {
    first,
    across: (width - 2 * MARGIN) / span,
    foot: height - 14,
    low: (low + high - range) / 2,
    up: (height - 50) / range,
  };
}

const xOf = (segment) => MARGIN + (segment - view.first) * view.across;
const segmentAt = (x) => view.first + (x - MARGIN) / view.across;
const pixelOf = ({ segment, height }) => ({ x: xOf(segment), y: view.foot - (height - view.low) * view.up });

/** The line of the road's heights, and the area under it. */
function shapesBetween(from, to, bottom) {
  const line = lineThrough(stationsBetween(from, to, view.across).map(pixelOf));
  return [line, `${line}V${bottom}H${xOf(from).toFixed(1)}Z`];
}

/** The gap between sections that is nearest to a pointer, as the index of the section after it. */
function gapAt(event) {
  const distances = boundsOf().map((bound) => Math.abs(xOf(bound) - pointIn(strip, event).x));
  return distances.indexOf(Math.min(...distances));
}

function makeBlock(index) {
  const select = () => {
    visitSection(index);
    if (state.place.tab === "stage" || state.place.tab === "level") go({ tab: "section" });
  };
  const block = button("", (event) => event.detail === 0 && select());
  onDrag(block, () => {
    held = true;
    select();
    return {
      move(event) {
        set(byId("gap"), { hidden: false }).style.left = `${xOf(boundsOf()[gapAt(event)])}px`;
      },
      end(event, moved) {
        held = false;
        byId("gap").hidden = true;
        moveSection(moved ? gapAt(event) - (gapAt(event) > index ? 1 : 0) : index);
        go({});
      },
    };
  });
  return block;
}

function showStrip(bounds) {
  const { sections } = currentStage();
  const blocks = fill(strip, sections.length, makeBlock);
  for (const [i, block] of blocks.entries()) {
    const width = (bounds[i + 1] - bounds[i]) * view.across;
    const bend = Math.abs(sections[i].curve) >= 0.3 ? Math.sign(sections[i].curve) : 0;
    const bad = state.faults.some(
      ({ path }) => path[1] === state.place.stage && path[2] === "sections" && path[3] === i,
    );
    set(block, { style: `left:${xOf(bounds[i])}px;width:${width}px`, class: bad && "bad" });
    set(block, { "aria-pressed": String(i === state.place.section), "aria-label": `Section ${i}` });
    setText(block, width < 22 ? "" : `${i}${width < 40 ? "" : [" ↰", "", " ↱"][bend + 1]}`);
  }
  setTabStop(strip, blocks[state.place.section]);
}

/** The bank shows as a bar that tilts as the road does, above the section's middle. Gives the bar's line. */
function showHandles(from, to, { width }) {
  const end = pixelOf(stationAt(to));
  const middle = pixelOf(stationAt((from + to) / 2));
  const pivot = { x: clamp(Math.min(middle.x, end.x - 52), BANK_ARM + 4, width), y: Math.max(middle.y - 26, 18) };
  const angle = (clamp(numberOr(currentSection().bank, 0), -60, 60) * Math.PI) / 180;
  const [left, right] = [-BANK_ARM, BANK_ARM].map((arm) => ({
    x: pivot.x + arm * Math.cos(angle),
    y: pivot.y + arm * Math.sin(angle),
  }));
  placeRise(end, { x: 0, y: -1 / view.up }, { onLeft: end.x > width - 100 });
  if (pivot.x > 110) placeBank(left, { x: 0, y: -1 }, { onLeft: true });
  else placeBank(right, { x: 0, y: 1 });
  return lineThrough([left, right]);
}

export function show(sizes) {
  if (!isDragging() && !held) view = fitted(sizes.profile);
  const bounds = boundsOf();
  const [from, to] = selectedSpan();
  const { height } = sizes.profile;
  const [line, area] = shapesBetween(0, bounds.at(-1), height);
  const [selected, under] = shapesBetween(from, to, height);
  const upright = (segment) => `M${xOf(segment).toFixed(1)} 0V${height}`;
  const bank = showHandles(from, to, sizes.profile);
  const lines = {
    line,
    area,
    selected,
    under,
    bank,
    joints: bounds.map(upright).join(""),
    camera: upright(cameraSegment()),
  };
  for (const [name, d] of Object.entries(lines)) set(panel.querySelector(`.${name}`), { d });
  showStrip(bounds);
  set(scrubber, { max: bounds.at(-1) }).value = cameraSegment();
  setText(byId("where"), `${Math.round(cameraSegment())} / ${bounds.at(-1)}`);
}

onDrag(panel.querySelector("svg"), (first) => {
  const move = (event) => moveCamera(segmentAt(pointIn(panel, event).x));
  held = true;
  move(first);
  return {
    move,
    end() {
      held = false;
      go({});
    },
  };
});
scrubber.addEventListener("input", () => moveCamera(scrubber.valueAsNumber));
onArrows(strip, { press: true });

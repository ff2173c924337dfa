// The images that can be put on the road. A click puts one ahead of the camera, and a drag puts it where it is dropped.

import { byId, html, onArrows, onDrag, set } from "./dom.js";
import { imageGroups, showTiles } from "./images.js";
import { alongAhead, locate, segmentLength, selectedSpan } from "./layout.js";
import { groundUnder, select } from "./picture.js";
import { imageKey } from "./schema.js";
import { change, state } from "./store.js";
import { showImage, thumbnail } from "./thumbnails.js";
import { KINDS } from "./things.js";
import { labelOf, roundTo, updateAt, valueAt } from "./values.js";

const ROW_SEGMENTS = 9;
const [tiles, kindMenu, patternMenu] = [byId("tiles"), byId("palette-kind"), byId("palette-pattern")];
const kinds = KINDS.filter((kind) => kind.many && imageKey(kind.node));
const chosenKind = () => kinds[kindMenu.selectedIndex];

/** One thing, a row from there on, or such a row on each side. */
function thingsFor(image, along, offset) {
  const { node, start } = chosenKind();
  const thing = {
    [imageKey(node)]: image,
    [start]: roundTo(along, segmentLength() / 20),
    offset: roundTo(offset, 0.01),
  };
  if (patternMenu.value === "one" || !node.fields.every) return [thing];
  const row = { ...thing, every: ROW_SEGMENTS * segmentLength() };
  return patternMenu.value === "row" ? [row] : [{ ...row, offset: -row.offset }, row];
}

/** A row along the whole stage is one on each of its sections. */
function put(image, { stage, at, offset }) {
  const { section, along } = locate(stage, at);
  const { key } = chosenKind();
  const everywhere = patternMenu.value === "stage";
  const added = thingsFor(image, everywhere ? 0 : along, offset);
  const withAdded = (each, i) =>
    everywhere || i === section ? { ...each, [key]: [...(each[key] ?? []), ...added] } : each;
  change((level) => updateAt(level, ["stages", stage, "sections"], (sections) => sections.map(withAdded)));
  const path = ["stages", stage, "sections", section, key];
  select({ stage, section, item: [...path, valueAt(state.work.level, path).length - 1] });
}

/** On the selected section, and in sight if that is. Props stand beside the road, and all else on it. */
function putAhead(image) {
  const at = selectedSpan()[0] * segmentLength() + (patternMenu.value === "one" ? alongAhead() : 0);
  put(image, {
    stage: state.place.stage,
    at,
    offset: chosenKind().key === "props" ? 1.5 : 0,
  });
}

function dragOf(tile) {
  const ghost = set(thumbnail(), { id: "ghost" });
  showImage(ghost, tile.value);
  return {
    move(event) {
      document.body.append(ghost);
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    },
    end(event, moved) {
      ghost.remove();
      const ground = moved && groundUnder(event);
      if (ground) put(tile.value, ground);
    },
  };
}

function prepare(tile) {
  onDrag(tile, () => dragOf(tile));
  return set(tile, { onclick: () => putAhead(tile.value) });
}

export function show() {
  const groups = imageGroups();
  const names = [...groups.own, ...(groups[chosenKind().key] ?? groups.props)];
  if (names.length !== tiles.children.length) tiles.scrollLeft = 0; // where a new image is
  showTiles(tiles, names, prepare);
}

kindMenu.append(...kinds.map(({ key }) => html("option", { value: key }, labelOf(key))));
kindMenu.addEventListener("change", show);
tiles.addEventListener("wheel", (event) => tiles.scrollBy(event.deltaY, 0), { passive: true });
onArrows(tiles, { press: false });

// What each tab of the inspector shows. A page is `{path, make}`: the path of its value in the level, and a function
// that makes its control. It is made again when that path changes.

import { commandButton } from "./buttons.js";
import { button, fill, html, iconButton, onArrows, set, setTabStop, setText } from "./dom.js";
import { stock } from "./engine.js";
import { fields } from "./form.js";
import { imageGroups, pickImage, showTiles } from "./images.js";
import { visitSection } from "./layout.js";
import { namesOf, objectionTo, redirected, renamed } from "./names.js";
import { tell } from "./notices.js";
import { childOf, inFull, LEVEL } from "./schema.js";
import { editSection } from "./sections.js";
import { change, currentSection, currentStage, go, sectionPath, state } from "./store.js";
import { freeName, own, updateAt } from "./values.js";

const editorOf = (path) => (update, gesture) => change((level) => updateAt(level, path, update), gesture);
const formOf = (path, except, edit = editorOf(path)) =>
  fields({ node: path.reduce(childOf, LEVEL), path, edit }, except);
const bar = (...children) => html("div", { class: "bar" }, ...children);

/** A form under some other elements, which `showRest` keeps up to date. It may give the form's fallback. */
function page(elements, form, showRest) {
  const show = (value) => {
    const fallback = showRest?.(value);
    form?.show(value, fallback);
  };
  return { element: html("div", {}, ...elements, form?.element ?? ""), open: form?.open, show };
}

/** A box that renames something, and all that refers to it. */
function nameBox(kind, current, then) {
  const objection = html("p", { class: "fault", role: "alert" });
  const rename = () => {
    const [from, to] = [current(), box.value.trim()];
    setText(objection, to === from ? "" : objectionTo(state.work.level, kind, to));
    if (to === from || objection.textContent) return;
    change((level) => renamed(level, kind, from, to));
    then?.(to);
  };
  const box = html("input", {
    type: "text",
    class: "name",
    "aria-label": "Name",
    spellcheck: "false",
    onchange: rename,
  });
  const element = html("div", { class: "field" }, html("span", { class: "label" }, "Name"), box, objection);
  let shown;
  const show = () => {
    if (shown === current()) return;
    shown = box.value = current();
    setText(objection, "");
  };
  return { element, show };
}

function sectionPage(path) {
  const heading = html("h2");
  const show = () => setText(heading, `Section ${state.place.section} of ${currentStage().name}`);
  return page([bar(heading)], formOf(path, [], editSection), show);
}

function stagePage(path) {
  const name = nameBox("stage", () => currentStage().name);
  const tools = bar(...["addStage", "addFork", "makeStart", "deleteStage"].map(commandButton));
  return page([tools, name.element], formOf(path, ["name", "sections"]), name.show);
}

/** Deletes a look or an image. What showed a stock image that the level had changed shows the stock's again. */
function deleteNamed(kind, name) {
  const without = (level) => updateAt(level, [`${kind}s`, name], () => undefined);
  const stocked = kind === "image" && own(stock, name);
  change((level) => (stocked ? without(level) : redirected(without(level), kind, name, undefined)));
  tell(stocked ? `"${name}" is as it was at first.` : `Deleted "${name}", and every use of it. Ctrl+Z brings it back.`);
}

/** Selects a look, and takes the camera to where it is first used unless it is there already. */
function visitLook(name) {
  const uses = (section) => section.look === name;
  const held = currentStage()
    .sections.slice(0, state.place.section + 1)
    .findLast((section) => section.look);
  const stage = state.work.level.stages.findIndex(({ sections }) => sections.some(uses));
  if (held?.look !== name && stage >= 0) visitSection(state.work.level.stages[stage].sections.findIndex(uses), stage);
  go({ looks: name });
}

/** A new look starts as the selected one, and is used at once, so that its colours can be seen. */
function addLook(model) {
  const name = freeName("look", namesOf(state.work.level, "look"));
  const added = (level) => updateAt(level, ["looks", name], () => model ?? {});
  change((level) => updateAt(added(level), [...sectionPath(), "look"], () => name));
  go({ looks: name });
}

function showLooks(chips, selected) {
  const looks = Object.entries(state.work.level.looks ?? {});
  const make = () => button("", ({ currentTarget }) => visitLook(currentTarget.value), { class: "chip" });
  for (const [i, chip] of fill(chips, looks.length, make).entries()) {
    const [name, look] = looks[i];
    const usual = LEVEL.fields.looks.item.fields;
    setText(set(chip, { value: name, "aria-pressed": String(name === selected) }), name);
    for (const key of ["sky", "ground"]) chip.style.setProperty(`--${key}`, (look[key] ?? usual[key].default)[0]);
  }
  setTabStop(chips, chips.querySelector("[aria-pressed=true]"));
}

function lookPage(path) {
  const name = path[1];
  const chips = html("div", { class: "chips", role: "group", "aria-label": "Looks" });
  onArrows(chips, { press: false });
  const add = button("New look", () => addLook(own(state.work.level.looks, name)));
  if (name === undefined)
    return page([
      bar(add),
      html("p", { class: "hint" }, "A look gives a stretch of road its own colours and weather."),
    ]);
  const use = button("Use here", () => editSection((section) => ({ ...section, look: name })), {
    title: "From the selected section on",
  });
  const box = nameBox(
    "look",
    () => name,
    (looks) => go({ looks }),
  );
  const tools = bar(
    add,
    use,
    iconButton("trash", "Delete the look", () => deleteNamed("look", name)),
  );
  return page([chips, tools, box.element], formOf(path), () => {
    showLooks(chips, name);
    box.show();
    use.disabled = currentSection().look === name;
    return state.work.level.weather;
  });
}

function changeStockImage(name) {
  change((level) => updateAt(level, ["images", name], (image) => image ?? {}));
  go({ images: name });
}

/** What holds for an image where it says nothing. */
const usualImage = (name, image) =>
  image.file ? { width: 0, height: 0 } : inFull(LEVEL.fields.images.item, own(stock, name));

function imagePage(path) {
  const name = path[1];
  const tools = bar(
    commandButton("addArt"),
    button("Change one…", () => pickImage(changeStockImage), {
      title: "Change the size or the lamps of a built-in image",
    }),
  );
  if (name === undefined)
    return page([
      tools,
      html(
        "p",
        { class: "hint" },
        "Drop PNGs on this page, or a sprite sheet's JSON with its PNG. They join the palette.",
      ),
    ]);
  const tiles = html("div", { class: "tiles", role: "group", "aria-label": "Images" });
  onArrows(tiles, { press: false });
  tools.append(iconButton("trash", "Delete the image", () => deleteNamed("image", name)));
  const box = imageGroups().own.includes(name)
    ? nameBox(
        "image",
        () => name,
        (images) => go({ images }),
      )
    : undefined;
  return page([tiles, tools, box?.element ?? ""], formOf(path), (image) => {
    showTiles(tiles, Object.keys(state.work.level.images), (tile) =>
      set(tile, { onclick: () => go({ images: tile.value }) }),
    );
    for (const tile of tiles.children) set(tile, { "aria-pressed": String(tile.value === name) });
    setTabStop(tiles, tiles.querySelector("[aria-pressed=true]"));
    box?.show();
    return usualImage(name, image);
  });
}

/** What goes by name has a page of its own. */
function levelPage(path) {
  const tables = Object.keys(LEVEL.fields).filter((key) => LEVEL.fields[key].kind === "table");
  return page([], formOf(path, ["pseudo3d", "$schema", "stages", ...tables]));
}

/** The selected look or image, or else the first. */
function namedPath(table) {
  const names = Object.keys(state.work.level[table] ?? {});
  return [table, names.includes(state.place[table]) ? state.place[table] : names[0]];
}

export const PAGES = {
  section: { path: sectionPath, make: sectionPage },
  stage: { path: () => ["stages", state.place.stage], make: stagePage },
  looks: { path: () => namedPath("looks"), make: lookPage },
  images: { path: () => namedPath("images"), make: imagePage },
  level: { path: () => [], make: levelPage },
};

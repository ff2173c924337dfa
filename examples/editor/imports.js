// Takes in the user's files: a level or a centre line, PNGs and sprite sheets. A bad one changes nothing.

import { byId, closeDialogs } from "./dom.js";
import * as engine from "./engine.js";
import { namesOf } from "./names.js";
import { tell, warn, withdraw } from "./notices.js";
import { changeWork, go, redraw, state } from "./store.js";
import { freeName } from "./values.js";
import { openWork, workFrom } from "./works.js";

const MAX_BYTES = 268_435_456;
const MAX_FILES = 1000;

let waiting = []; // the files of the last try, if a level or a sheet among them lacked its art

const baseName = (path) => path.split(/[\\/]/).at(-1);
const stemOf = (path) => baseName(path).replace(/\.[^.]*$/, "");

function kindOf(path, bytes) {
  if (/\.png$/i.test(path)) return "png";
  const text = /\.json$/i.test(path) ? new TextDecoder().decode(bytes) : "";
  return text.includes('"frames"') && !text.includes('"pseudo3d"') ? "sheet" : "level";
}

/** Gives `{path, bytes, kind}`, or `{path, errors}`. */
async function contentsOf({ path, file }) {
  if (!/\.(png|json|geojson|csv|tsv|txt)$/i.test(path)) {
    return {
      path,
      errors: ["The editor opens a level or a sprite sheet in JSON, a PNG, or a circuit in CSV or GeoJSON."],
    };
  }
  if (file.size > MAX_BYTES) return { path, errors: [`It has ${file.size} bytes; allowed: ${MAX_BYTES}`] };
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { path, bytes, kind: kindOf(path, bytes) };
  } catch (error) {
    return { path, errors: [error.message] };
  }
}

/** Of files that have not been used, the one that has this path in a dropped folder, or else this name. */
function bestFor(path, offered) {
  const free = offered.filter((file) => !file.used);
  return (
    free.find((file) => `/${file.path}`.endsWith(`/${path}`)) ??
    free.find((file) => baseName(file.path) === baseName(path))
  );
}

/** Gives `{work, errors, missing}`, once the work has all the art that it asks for and that is on offer. */
function supplied(work, offered) {
  const result = engine.load(work);
  const path = result.missing.find((each) => bestFor(each, offered));
  if (path === undefined) return { work, ...result };
  const file = bestFor(path, offered);
  file.used = true;
  return supplied({ ...work, files: new Map(work.files).set(path, file.bytes) }, offered);
}

/** The work's art alone on a plain road, to be tried apart from any faults that the level has of its own. */
function artOf({ level, files }) {
  const art = Object.entries(level.images ?? {}).filter(([, image]) => image.file);
  const images = Object.fromEntries(art.map(([name, { file, frame }]) => [name, { file, frame }]));
  return { level: { pseudo3d: 1, images, stages: [{ name: "road", sections: [{ segments: 2 }] }] }, files };
}

/** The level with an image for each of the frames in a file that has none yet. That of a PNG has no name. */
function withImages(level, path, frames) {
  let images = level.images ?? {};
  for (const frame of frames) {
    if (Object.values(images).some((image) => image.file === path && (image.frame ?? "") === frame)) continue;
    const name = freeName(frame.replace(/\.png$/i, "") || stemOf(path), namesOf({ images }, "image"));
    images = { ...images, [name]: { file: path, ...(frame && { frame }), width: 1200 } };
  }
  return { ...level, images };
}

/**
 * A file with the name of one that the level uses takes its place. A sheet is tried with the PNGs that came with
 * it.
 */
function takeArt(work, file, offered) {
  const { used, missing } = engine.load(artOf(work));
  const known = [...used, ...missing].find((path) => baseName(path) === baseName(file.path));
  const { names, errors } = file.kind === "sheet" ? engine.sheet(file.bytes) : { names: known ? [] : [""], errors: [] };
  if (errors.length > 0) return { errors };
  const path = known ?? baseName(file.path);
  const level = withImages(work.level, path, names);
  const redrawn = file.kind === "sheet" ? used.filter((each) => /\.png$/i.test(each) && bestFor(each, offered)) : [];
  const files = new Map([...work.files].filter(([each]) => !redrawn.includes(each))).set(path, file.bytes);
  const tried = supplied(artOf({ level, files }), offered);
  return { ...tried, work: { ...work, level, files: tried.work.files } };
}

/** Gives `{work, errors, missing}`, in which the work counts only if there are no errors. */
function take(work, file, offered) {
  if (file.errors) return file;
  if (file.kind !== "level") return takeArt(work, file, offered);
  if (work.id !== state.work.id) return { errors: ["Only one level can be open at a time."] };
  const read = workFrom(baseName(file.path), file.bytes);
  return read.work ? supplied(read.work, offered) : read;
}

/** Takes a level first and PNGs last, so that each can claim the files that it names. */
function takeAll(files) {
  const order = ["level", "sheet", "png"];
  const sorted = files.toSorted((one, other) => order.indexOf(one.kind) - order.indexOf(other.kind));
  const offered = files.filter((file) => file.kind === "png" || file.kind === "sheet");
  const outcome = { work: state.work, refusals: [], lacking: false };
  for (const file of sorted) {
    if (file.used) continue;
    const { work, errors, missing = [] } = take(outcome.work, file, offered);
    if (errors.length === 0) outcome.work = work;
    else outcome.refusals.push(`"${file.path}" was not opened.`, ...errors);
    outcome.lacking ||= missing.length > 0;
    if (errors.length > 0 && file.kind === "level" && outcome.work === state.work) break; // the rest are its art
  }
  return outcome;
}

function adopt(work) {
  if (work.id !== state.work.id) return openWork(work);
  const known = namesOf(state.work.level, "image");
  const added = namesOf(work.level, "image").filter((name) => !known.includes(name));
  changeWork(() => work);
  if (added.length > 0) go({ tab: "images", images: added[0] });
  tell(added.length > 0 ? `Added to the palette: ${added.slice(0, 12).join(", ")}` : "The art has been replaced.");
}

/** Each of `chosen` is `{path, file}`. */
export async function importFiles(chosen) {
  const read = await Promise.all(chosen.map(contentsOf));
  const stillAsking =
    document.querySelector(".notice[data-topic=files]") && read.every((file) => file.kind !== "level");
  const files = stillAsking ? [...waiting, ...read] : read;
  withdraw("files");
  closeDialogs();
  try {
    const { work, refusals, lacking } = takeAll(files.map((file) => ({ ...file })));
    waiting = lacking ? files : [];
    if (refusals.length > 0) warn("files", refusals, lacking && { label: "Add the missing art…", run: chooseFiles });
    if (work !== state.work) adopt(work);
  } catch (error) {
    const reason = engine.hasStopped() ? "It needs more memory than the browser gives." : error.message;
    warn("files", [`"${files[0].path}" was not opened.`, reason]);
  }
  redraw();
}

export const chooseFiles = () => byId("file").click();

/** Adds the files in a dropped file or folder to `found`. */
async function gather(entry, found) {
  const call = (owner, method) => new Promise((resolve, reject) => owner[method](resolve, reject));
  if (entry.isFile) return found.push({ path: entry.fullPath.slice(1), file: await call(entry, "file") });
  const reader = entry.createReader();
  for (let batch = await call(reader, "readEntries"); batch.length > 0; batch = await call(reader, "readEntries")) {
    for (const each of batch) if (found.length < MAX_FILES && !each.name.startsWith(".")) await gather(each, found);
  }
}

const listed = (files) => [...files].map((file) => ({ path: file.name, file }));

async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return listed(files);
  const found = [];
  for (const entry of entries.filter(Boolean)) await gather(entry, found);
  return found;
}

byId("file").addEventListener("change", ({ target }) => {
  importFiles(listed(target.files));
  target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") importFiles(await droppedFiles(event.dataTransfer));
  });
}

// Calls the library in editor.wasm, which alone decides what a level means and whether it is valid. See module.cpp.

import { loadModule } from "./module.js";

let wasm = await loadModule("editor.wasm");
let files = new Map(); // those that the module holds
let held; // the `level` and `files` that it last took up, and its `verdict` on them
let accepted = 0;
let stopped = false;

/** Passes texts and bytes through the module's slots, and numbers as arguments. */
function call(name, ...values) {
  const isNumber = (value) => typeof value === "number" || typeof value === "boolean";
  try {
    for (const [slot, value] of values.filter((each) => !isNumber(each)).entries()) {
      const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
      const address = wasm.slot(slot, bytes.length) >>> 0; // first, as it may grow the memory
      new Uint8Array(wasm.memory.buffer, address).set(bytes);
    }
    return wasm[name](...values.filter(isNumber)) >>> 0;
  } catch (error) {
    stopped = true;
    throw error;
  }
}

/** They last until the next call. */
function bytesFrom(name, ...values) {
  const address = call(name, ...values);
  const [first, size] = new Uint32Array(wasm.memory.buffer, address, 2);
  return new Uint8ClampedArray(wasm.memory.buffer, first, size);
}

const ask = (name, ...values) => JSON.parse(new TextDecoder().decode(bytesFrom(name, ...values)));

/** Makes an object of each run of floats that the module gives. */
function rowsFrom(make, name, ...values) {
  const floats = new Float32Array(bytesFrom(name, ...values).slice().buffer);
  return Array.from({ length: floats.length / make.length }, (_, i) =>
    make(...floats.subarray(i * make.length, (i + 1) * make.length)),
  );
}

function setFiles(wanted) {
  if (wanted === files) return;
  for (const path of files.keys()) if (!wanted.has(path)) call("setFile", path, false);
  for (const [path, bytes] of wanted) if (files.get(path) !== bytes) call("setFile", path, bytes, true);
  files = wanted;
}

/**
 * Gives `{errors, missing, used}`. With no errors, this is the level that the module paints, drives and saves
 * from now on.
 */
export function load({ level, files: wanted }) {
  setFiles(wanted);
  if (held?.level === level && held.files === files) return held.verdict;
  const verdict = ask("load", JSON.stringify(level));
  if (verdict.errors.length > 0) return verdict;
  held = { level, files, verdict };
  ++accepted;
  return verdict;
}

/** A number that changes whenever the module takes up a level. */
export const edition = () => accepted;

/** Whether the module has stopped, as it does when a level needs more memory than the browser gives. */
export const hasStopped = () => stopped;

export async function restart() {
  wasm = await loadModule("editor.wasm");
  files = new Map();
  held = undefined;
  stopped = false;
}

export const schema = ask("schema");
export const stock = ask("stock").images;
export const markings = ask("markings");
export const samples = ask("samples");

export const read = (name, bytes) => ask("read", name, bytes);
export const sheet = (bytes) => ask("sheet", bytes);
export const save = (withArt) => ask("save", withArt);

export function thumbnail(name, side) {
  const bytes = bytesFrom("thumbnail", name, side).slice();
  for (let i = 0; i < bytes.length; ++i) if (i % 4 < 3) bytes[i] *= 255 / bytes[i | 3]; // they were premultiplied
  return new ImageData(bytes, side, side);
}

const station = (segment, x, y, heading, height, bank) => ({ segment, x, y, heading, height, bank });
export const visit = (stage, right) => rowsFrom(station, "visit", stage, right);

export function setSky(darkness, weather) {
  call("setSky", darkness ?? -1, weather ? (weather.rain ?? 0) : -1, weather?.snow ?? 0, weather?.visibility ?? 0);
}

export const paint = (at, width, height) => new ImageData(bytesFrom("paint", at, width, height), width, height);

const rung = (x, y, rightX, rightY, hidden) => ({ left: { x, y }, right: { x: rightX, y: rightY }, hidden });
export const rungs = (from, to) => rowsFrom(rung, "rungs", from, to);
export const props = (image) => ask("props", image);
export const propAt = ({ x, y }) => ask("propAt", x, y);
export const groundAt = ({ x, y }) => ask("groundAt", x, y);

export const startDrive = (at) => ask("startDrive", at);
export const drive = (seconds, steer, throttle, brake) => ask("drive", seconds, steer, throttle, brake);
export const paintDrive = (width, height) => new ImageData(bytesFrom("paintDrive", width, height), width, height);

// Keeps every work in the browser's IndexedDB, after each change.
//
// A record has a revision. A tab writes over only the revision that it last read or wrote. If another tab has written
// since, this one goes on in a record of its own, so neither loses anything.

import { byId, set, setText } from "./dom.js";
import { warn, withdraw } from "./notices.js";
import { redraw, state } from "./store.js";
import { parseExactly } from "./values.js";
import { newId } from "./works.js";

const DRAG_PAUSE = 1000; // milliseconds between writes while the pointer is down

const slots = new Map(); // by the id of a work: its record's `key` and `revision`, and the `files` stored with it
let database;
let kept; // the work that was last stored or read
let attempted;
let writing = false;
let failing = false;
let pressed = false;
let writtenAt = 0;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) => reject(event.target.error ?? new Error("it gave no reason"));
  });

/** Gives what `use(works, art)` does, once all that it did with those two stores is safe. */
async function transact(mode, use) {
  if (!database) {
    const request = indexedDB.open("pseudo3d editor", 1);
    request.onupgradeneeded = () => ["works", "art"].map((name) => request.result.createObjectStore(name));
    database = await settled(request);
    database.onclose = () => {
      database = undefined;
    };
  }
  const transaction = database.transaction(["works", "art"], mode);
  const using = use(transaction.objectStore("works"), transaction.objectStore("art"));
  using.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([using, settled(transaction)]))[0];
}

/** The records, the latest first. There are none where the browser stores nothing, which the first write reports. */
export async function keptRecords() {
  const records = await transact("readonly", (works) => settled(works.getAll())).catch(() => []);
  return records.sort((one, other) => other.time - one.time);
}

/** A tab comes back to its own record after a reload, where the browser lets it remember. */
function ownKey(key) {
  try {
    if (key) sessionStorage.setItem("work", key);
    return sessionStorage.getItem("work");
  } catch {
    return undefined;
  }
}

/** Gives `{work, good, place}`, in which `good` is the work as it last was without faults; or nothing if it is gone. */
export async function restore(key) {
  const read = (works, art) => Promise.all([settled(works.get(key)), settled(art.get(key))]);
  const [record, files] = await transact("readonly", read);
  if (!record) return undefined;
  const level = parseExactly(record.text);
  kept = { id: newId(), name: record.name, level, files, sample: record.untouched ? level : undefined };
  slots.set(kept.id, { key, revision: record.revision, files });
  ownKey(key);
  return {
    work: kept,
    good: { ...kept, level: record.goodText ? parseExactly(record.goodText) : level },
    place: record.place,
  };
}

export async function restoreLatest() {
  const records = await keptRecords();
  const record = records.find(({ key }) => key === ownKey()) ?? records[0];
  return record && restore(record.key);
}

export const isOpen = (key) => slots.get(state.work.id)?.key === key;

export const discard = (key) => transact("readwrite", async (...stores) => stores.map((store) => store.delete(key)));

function recordOf(work, key) {
  const { good, place } = state;
  const goodText = good.id === work.id && good.level !== work.level ? JSON.stringify(good.level) : undefined;
  const text = JSON.stringify(work.level);
  return {
    key,
    revision: newId(),
    time: Date.now(),
    name: work.name,
    untouched: work.level === work.sample,
    text,
    goodText,
    place: { ...place, opening: undefined },
  };
}

/** A sample that nobody has changed is kept only until there is something newer. */
async function dropSamples(works, art) {
  for (const { key, untouched } of await settled(works.getAll()))
    if (untouched) for (const store of [works, art]) store.delete(key);
}

async function write(work) {
  const slot = slots.get(work.id);
  const { record, clash } = await transact("readwrite", async (works, art) => {
    const stored = slot && (await settled(works.get(slot.key)));
    const ours = stored && stored.revision === slot.revision;
    if (!ours) await dropSamples(works, art);
    const written = recordOf(work, ours ? slot.key : newId());
    works.put(written, written.key);
    if (!ours || slot.files !== work.files) art.put(work.files, written.key);
    return { record: written, clash: stored && !ours };
  });
  slots.set(work.id, { key: record.key, revision: record.revision, files: work.files });
  ownKey(record.key);
  if (!clash) return;
  warn("tabs", [
    `Another tab has changed "${work.name}" too.`,
    "From now on this tab's version is kept apart from that one. Both are listed under Levels.",
  ]);
}

function showStatus() {
  const text = failing ? "Not kept" : kept === state.work ? "Kept in this browser" : "Keeping…";
  setText(set(byId("kept"), { class: failing && "bad" }), text);
}

function report(error) {
  const reason = error.name === "QuotaExceededError" ? "it has no room left" : error.message;
  if (!failing)
    warn("storage", [
      `This browser will not store your work: ${reason}`,
      "Save it as a file before you close or reload this tab.",
    ]);
  failing = true;
}

/** Stores the work if it has changed. One write goes at a time, and the next takes whatever is latest by then. */
export async function keep() {
  const { work } = state;
  showStatus();
  if (writing || work === kept || (failing && work === attempted)) return;
  if (pressed && performance.now() < writtenAt + DRAG_PAUSE) return;
  writtenAt = performance.now();
  writing = true;
  attempted = work;
  try {
    await write(work);
    kept = work;
    failing = false;
    withdraw("storage");
  } catch (error) {
    report(error);
  }
  writing = false;
  if (state.work === state.checked) keep();
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
  addEventListener(type, () => {
    pressed = type === "pointerdown";
    redraw();
  });
}

addEventListener("beforeunload", (event) => {
  if (state.work && state.work !== kept && state.work.level !== state.work.sample) event.preventDefault();
});

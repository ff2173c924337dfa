// The dialog that lists the samples, and the work that this browser has kept.

import { button, byId, html, iconButton } from "./dom.js";
import * as engine from "./engine.js";
import { discard, isOpen, keptRecords, restore } from "./keeper.js";
import { warn } from "./notices.js";
import { labelOf } from "./values.js";
import { openWork, resumeWork, sampleWork } from "./works.js";

const dialog = byId("levels");

function openSample(name) {
  dialog.close();
  openWork(sampleWork(name));
}

async function openRecord({ key, name }) {
  dialog.close();
  const found = await restore(key);
  if (found) resumeWork(found);
  else warn("tabs", [`"${name}" has been deleted in another tab.`]);
}

async function deleteRecord({ key, name }) {
  if (!confirm(`Delete "${name}" from this browser? This cannot be undone.`)) return;
  await discard(key);
  await listRecords();
}

function recordLine(record) {
  const when = new Date(record.time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const opener = button(html("b", {}, record.name), () => openRecord(record), { disabled: isOpen(record.key) });
  opener.append(html("small", {}, isOpen(record.key) ? "open now" : when));
  return html(
    "li",
    {},
    opener,
    isOpen(record.key) ? "" : iconButton("trash", `Delete ${record.name}`, () => deleteRecord(record)),
  );
}

async function listRecords() {
  const records = (await keptRecords()).filter((record) => !record.untouched);
  byId("records").replaceChildren(...records.map(recordLine));
}

export async function showLevels() {
  await listRecords();
  dialog.showModal();
}

byId("samples").prepend(
  ...Object.keys(engine.samples).map((name) =>
    button(labelOf(name || "plain road"), () => openSample(name), { value: name }),
  ),
);

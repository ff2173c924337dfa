// The panel of forms: its tabs, the page that is open, the marks on bad values and the line of help.

import { byId, html, onArrows, set, setTabStop, setText } from "./dom.js";
import { placeShowing } from "./faults.js";
import { visitSection } from "./layout.js";
import { PAGES } from "./pages.js";
import { go, state } from "./store.js";
import { valueAt } from "./values.js";

const [tabs, body] = [byId("tabs"), byId("page")];
const CONTROLS = "input:not([tabindex]), select, button";
let page;
let pageKey;
const opened = new WeakSet(); // the requests to open the form at a path that have been met
let marked = [];

/** Shows the value at a path, and puts the focus on it. */
export function reveal(path) {
  const place = placeShowing(path);
  if (
    place.stage !== undefined &&
    (place.stage !== state.place.stage || (place.section ?? state.place.section) !== state.place.section)
  ) {
    visitSection(place.section ?? 0, place.stage);
  }
  go({ ...place, opening: { path, focus: true } });
}

/** The element that shows the value at a path, or else the nearest that holds it. */
function elementAt(path) {
  const elements = new Map([...body.querySelectorAll("[data-path]")].map((each) => [each.dataset.path, each]));
  return path.map((_, i) => elements.get(JSON.stringify(path.slice(0, path.length - i)))).find(Boolean);
}

/** Keeps the focus on the control that is at the same place in the new page. */
function turnPage(tab, path) {
  const focused = [...body.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
  page = PAGES[tab].make(path);
  body.replaceChildren(page.element);
  page.show(valueAt(state.work.level, path));
  const controls = body.querySelectorAll(CONTROLS);
  if (focused >= 0) (body.querySelector("[aria-pressed=true]") ?? controls[focused] ?? controls[0]).focus();
}

function open({ path, focus }) {
  page.open?.(path);
  const element = elementAt(path);
  element?.scrollIntoView({ block: "nearest" });
  if (focus) element?.querySelector(CONTROLS)?.focus();
}

function isOnPage({ path }) {
  return Object.entries(placeShowing(path)).every(
    ([key, value]) => value === (key === "looks" || key === "images" ? PAGES[key].path()[1] : state.place[key]),
  );
}

/** Puts each fault's words beside its value, or at the top of the page if it has no one value. */
function markFaults() {
  const wanted = state.faults.filter(isOnPage).map((fault) => {
    const element = elementAt(fault.path);
    const exact = element?.dataset.path === JSON.stringify(fault.path) || !element;
    return { element: element ?? page.element, words: exact ? fault.words : fault.detail };
  });
  if (
    wanted.length === marked.length &&
    wanted.every(({ element, words }, i) => element === marked[i].element && words === marked[i].words)
  )
    return;
  for (const mark of marked) showMark(mark, false);
  marked = wanted.map((mark) => ({ ...mark, note: html("p", { class: "fault" }, mark.words) }));
  for (const mark of marked) showMark(mark, true);
}

function showMark({ element, note }, shown) {
  const isField = element.matches(".field");
  element.classList.toggle("bad", shown && element !== page.element);
  if (isField) for (const input of element.querySelectorAll(CONTROLS)) set(input, { "aria-invalid": shown && "true" });
  if (!shown) note.remove();
  else if (isField) element.append(note);
  else element.prepend(note);
}

export function show() {
  const { tab, opening } = state.place;
  for (const each of tabs.children) {
    const bad = state.faults.some(({ path }) => placeShowing(path).tab === each.value);
    set(each, { "aria-selected": String(each.value === tab), class: bad && "bad" });
  }
  setTabStop(tabs, tabs.querySelector("[aria-selected=true]"));
  const path = PAGES[tab].path();
  const key = JSON.stringify([state.work.id, tab, path]);
  if (key === pageKey) page.show(valueAt(state.work.level, path));
  else turnPage(tab, path);
  pageKey = key;
  if (opening && !opened.has(opening)) open(opening);
  if (opening) opened.add(opening);
  markFaults();
}

function explain({ target }) {
  const field = target.closest("[data-help]");
  if (field) setText(byId("help"), `${field.dataset.help}.`);
}

for (const tab of tabs.children) set(tab, { onclick: () => go({ tab: tab.value }) });
onArrows(tabs, { press: true });
set(body, { onpointerover: explain, onfocusin: explain });

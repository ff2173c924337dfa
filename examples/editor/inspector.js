// The panel of forms: its tabs, the page that is open, the marks on bad values and the line of help.

import { byId, html, onArrows, set, setTabStop, setText } from "./dom.js";
import { placeShowing } from "./faults.js";
import { visitSection } from "./layout.js";
import { PAGES } from "./pages.js";
import { go, state } from "./store.js";
import { startsWith, valueAt } from "./values.js";

const [tabs, body, help] = [byId("tabs"), byId("page"), byId("help")];
const FIRST_HELP = help.textContent;
const CONTROLS = "input:not([tabindex]), select, button";
let page;
let pageKey; // its work and tab, for which it keeps its scroll, and its path
const opened = new WeakSet(); // the requests to open the form at a path that have been met
let marked = [];

/** Shows the value at a path, and puts the focus on it. */
export function reveal(path) {
  const place = placeShowing(path);
  const moves = ["stage", "section"].some((key) => key in place && place[key] !== state.place[key]);
  if (moves) visitSection(place.section ?? 0, place.stage);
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
  setText(help, FIRST_HELP);
  body.replaceChildren(page.element);
  page.show(valueAt(state.work.level, path));
  const controls = body.querySelectorAll(CONTROLS);
  if (focused >= 0) (controls[focused] ?? controls[0]).focus();
}

function open({ path, focus }) {
  page.open?.(path);
  const element = elementAt(path);
  element?.scrollIntoView({ block: "nearest" });
  if (focus) element?.querySelector(CONTROLS)?.focus();
}

function isOnPage({ path }) {
  const { tab } = state.place;
  return placeShowing(path).tab === tab && startsWith(path, PAGES[tab].path());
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
  const key = [`${state.work.id} ${tab}`, JSON.stringify(path)];
  if (String(key) === String(pageKey)) page.show(valueAt(state.work.level, path));
  else turnPage(tab, path);
  if (pageKey?.[0] !== key[0]) body.scrollTop = 0;
  pageKey = key;
  if (opening && !opened.has(opening)) open(opening);
  if (opening) opened.add(opening);
  markFaults();
}

export function focusTab(index) {
  tabs.children[index].focus();
  tabs.children[index].click();
}

function explain({ target }) {
  const field = target.closest("[data-help]");
  if (field) setText(help, `${field.dataset.help}.`);
}

for (const tab of tabs.children) set(tab, { onclick: () => go({ tab: tab.value }) });
onArrows(tabs, { press: true });
set(body, { onpointerover: explain, onfocusin: explain });

// Messages to the user, in a corner of the page.

import { button, byId, html, iconButton } from "./dom.js";

const MAX_LINES = 6;

function post(className, lines, action) {
  const shown =
    lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `And ${lines.length - MAX_LINES} more.`] : lines;
  const words = html("div", {}, ...shown.map((line) => html("p", {}, line)));
  if (action) words.append(button(action.label, action.run));
  const notice = html(
    "div",
    { class: `notice ${className}`, role: className === "warning" ? "alert" : "status" },
    words,
  );
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
  byId("notices").append(notice);
  return notice;
}

/** News that goes away by itself, or when there is more. */
export function tell(text) {
  document.querySelector(".notice.news")?.remove();
  const notice = post("news", [text]);
  setTimeout(() => notice.remove(), 4000 + 50 * text.length);
}

export function withdraw(topic) {
  document.querySelector(`.notice[data-topic=${topic}]`)?.remove();
}

/** A warning stays until it is dismissed, or there is another on its topic. An `action` is `{label, run}`. */
export function warn(topic, lines, action) {
  withdraw(topic);
  post("warning", lines, action).dataset.topic = topic;
}

// What the page says around the picture.

const element = (id) => document.getElementById(id);
const times = [];

/** Shows a message over the picture; with none, it takes the last away. */
export function showNotice(message = "") {
  const notice = element("notice");
  if (notice.textContent === message) return;
  notice.textContent = message;
  notice.hidden = !message;
}

export function showPhase(phase) {
  document.body.dataset.phase = phase;
  element("pause").textContent = phase === "paused" ? "Resume" : "Pause";
  element("pause").disabled = phase !== "racing" && phase !== "paused";
}

/** Shows the size of the picture, and the median time that the last thirty frames took to make. */
export function showFrameTime({ width, height }, milliseconds) {
  if (times.push(milliseconds) < 30) return;
  const median = times.splice(0).sort((a, b) => a - b)[15];
  element("meter").textContent = `${width}×${height} · ${median.toFixed(1)} ms`;
}

// Keeps values from one visit to the next, and says so on the page if the browser will not.

const PREFIX = "pseudo3d racer ";

function attempt(work) {
  try {
    return work();
  } catch {
    document.getElementById("no-storage").hidden = false;
    return null;
  }
}

/** A number that was kept, or else undefined. */
export function recall(name) {
  const number = Number.parseFloat(attempt(() => localStorage.getItem(PREFIX + name)));
  return Number.isFinite(number) ? number : undefined;
}

export function keep(name, number) {
  attempt(() => localStorage.setItem(PREFIX + name, number));
}

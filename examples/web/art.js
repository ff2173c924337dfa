// Fetches the sheets of art that the build has drawn. Sheet 0 is a small preview of every image. The others take its
// place as they arrive, while the game runs.

const RETRY = 2000; // milliseconds
const AT_ONCE = 3; // sheets

async function fetchArt(name) {
  const response = await fetch(`art/${name}`);
  if (!response.ok) throw new Error(`art/${name}: ${response.status} ${response.statusText}`);
  return response;
}

async function fetchSheet(index) {
  const file = await (await fetchArt(`${index}.png`)).blob();
  return createImageBitmap(file, { premultiplyAlpha: "none", colorSpaceConversion: "none" });
}

async function fetchLayouts() {
  return (await fetchArt("sheets.json")).json();
}

function useSheet({ game, screen, layouts }, index, bitmap) {
  screen.addSheet(index, bitmap);
  game.useSheet(layouts[index]);
  bitmap.close();
}

/** Gives the screen and the game their preview. Returns what loadFullSize() needs. */
export async function loadPreview(screen, gameToCome) {
  const [bitmap, layouts, game] = await Promise.all([fetchSheet(0), fetchLayouts(), gameToCome]);
  const art = { game, screen, layouts };
  useSheet(art, 0, bitmap);
  return art;
}

/** Loads one sheet after another from the front of `wanted`. One that fails goes to the back. */
async function loadEach(art, wanted, signal) {
  while (wanted.length > 0 && !signal.aborted) {
    const index = wanted.shift();
    const bitmap = await fetchSheet(index).catch(() => null);
    if (!bitmap) {
      wanted.push(index);
      await new Promise((done) => setTimeout(done, RETRY));
    } else if (!signal.aborted) {
      useSheet(art, index, bitmap);
    }
  }
}

/** Starts to load the other sheets, and goes on until `signal` aborts. */
export function loadFullSize(art, signal) {
  const wanted = [...art.layouts.keys()].slice(1);
  for (let i = 0; i < AT_ONCE; ++i) loadEach(art, wanted, signal);
}

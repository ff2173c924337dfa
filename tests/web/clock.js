// Runs before the page's own scripts, and takes its clock: a test decides how much time passes, so a busy machine
// changes nothing. WebGL is slow with no GPU, so only the frames that a test looks at are drawn.

const probe = { module: null, gl: null, uploads: 0, drawing: false, now: 0 };
window.probe = probe;

let waiting = [];
let wake = () => {};

probe.requestFrame = window.requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) => {
  waiting.push(callback);
  wake();
};

/** Settles once the page has finished a frame, and asked for the next. */
function idle() {
  return waiting.length > 0 || new Promise((resolve) => (wake = resolve));
}

/** Has the page make so many frames, each of so many milliseconds. */
probe.run = async (frames, milliseconds) => {
  await idle();
  for (let i = 0; i < frames; ++i) {
    const callbacks = waiting;
    waiting = [];
    probe.now += milliseconds;
    for (const callback of callbacks) callback(probe.now);
    await idle();
  }
};

/** Draws a frame in which no time passes, and keeps its pixels. Gives their checksum. */
probe.look = async () => {
  probe.drawing = true;
  await probe.run(1, 0);
  probe.drawing = false;
  const { gl } = probe;
  const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  const bytes = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  probe.picture = { width, height, bytes };
  return new Uint32Array(bytes.buffer).reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0);
};

/** Red, green and blue at a pixel of that frame, counted from the top left. */
probe.color = (x, y) => {
  const { width, height, bytes } = probe.picture;
  const at = 4 * (Math.floor(x) + width * (height - 1 - Math.floor(y)));
  return [...bytes.subarray(at, at + 3)];
};

function wrap(owner, name, wrapper) {
  const original = owner[name];
  owner[name] = function (...given) {
    return wrapper((...passed) => original.apply(this, passed), ...given);
  };
}

for (const name of ["bufferData", "drawArrays"]) {
  wrap(WebGL2RenderingContext.prototype, name, (original, ...given) => probe.drawing && original(...given));
}
wrap(WebGL2RenderingContext.prototype, "texImage2D", (original, ...given) => {
  if (probe.uploads++ === 0) probe.preview = probe.gl.getParameter(probe.gl.TEXTURE_BINDING_2D);
  original(...given);
});
wrap(HTMLCanvasElement.prototype, "getContext", (original, kind, options) => {
  probe.gl = original(kind, { ...options, preserveDrawingBuffer: true });
  return probe.gl;
});
wrap(WebAssembly, "instantiate", async (original, ...given) => {
  const made = await original(...given);
  probe.module = made.instance.exports;
  return made;
});

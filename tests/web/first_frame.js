// Runs before the page's own scripts. window.firstFrame gives the milliseconds from the start of the visit until the
// first frame has been sent to WebGL, and until it has been drawn to its last pixel; and the bytes fetched by then.

window.firstFrame = new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (!document.getElementById("notice")?.hidden) return;
    observer.disconnect();
    const gl = document.getElementById("screen").getContext("webgl2");
    const sent = performance.now();
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // this waits for the drawing
    const files = performance.getEntriesByType("resource");
    done({ sent, drawn: performance.now(), bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) });
  });
  observer.observe(document, { subtree: true, attributeFilter: ["hidden"] });
});

// When each sheet of art reached WebGL.
window.uploadTimes = [];
const { texImage2D } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.texImage2D = function (...given) {
  texImage2D.apply(this, given);
  window.uploadTimes.push(performance.now());
};

// Draws the game's frames on the canvas with WebGL, with one pixel for each of the display's.

import { createProgram } from "./shaders.js";

const VERTEX_BYTES = 20; // a p3::Corner: four floats, then four bytes
const LARGEST_SIDE = 8192;

export class Screen {
  #textures = []; // by the number of the sheet
  #canvas;
  #gl;
  #sizeUniform;

  constructor(canvas) {
    this.#canvas = canvas;
    // On a dense display, smoothing the edges would cost more than it shows.
    this.#gl = canvas.getContext("webgl2", { alpha: false, depth: false, antialias: devicePixelRatio < 2 });
    if (!this.#gl) throw new Error("this browser has no WebGL 2, or has it turned off.");
  }

  /**
   * Call this first, and again for each restored context. Gives a signal that aborts when the browser takes the
   * context away, with all its textures, and a promise of its return.
   */
  setUp() {
    const loss = new AbortController();
    const once = (type, listener) => this.#canvas.addEventListener(type, listener, { once: true });
    once("webglcontextlost", (event) => {
      event.preventDefault(); // this asks the browser to restore it
      loss.abort();
    });
    this.#bindAll();
    return { lost: loss.signal, restored: new Promise((done) => once("webglcontextrestored", done)) };
  }

  /** The size that the next frame should have. */
  size() {
    const box = this.#canvas.getBoundingClientRect();
    const pixels = (side) => Math.min(LARGEST_SIDE, Math.max(1, Math.round(side * devicePixelRatio)));
    return { width: pixels(box.width), height: pixels(box.height) };
  }

  addSheet(index, bitmap) {
    const gl = this.#gl;
    this.#textures[index] = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, this.#textures[index]);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  }

  draw({ width, height, vertices, batches }) {
    const gl = this.#gl;
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform2f(this.#sizeUniform, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    for (const { sheet, first, count } of batches) {
      gl.bindTexture(gl.TEXTURE_2D, this.#textures[sheet]);
      gl.drawArrays(gl.TRIANGLES, first, count);
    }
  }

  #bindAll() {
    const gl = this.#gl;
    const program = createProgram(gl);
    if (gl.isContextLost()) return;
    gl.useProgram(program);
    this.#sizeUniform = gl.getUniformLocation(program, "size");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 16);
    gl.enableVertexAttribArray(0);
    gl.enableVertexAttribArray(1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }
}

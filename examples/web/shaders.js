// The WebGL program that draws a mesh.

// A u over one half asks for the silhouette of what lies that far into the left half: see addSheet in page.cpp.
// `centroid` keeps a multisampled edge from reading texels beyond its triangle.
const VERTEX = `#version 300 es
  layout(location = 0) in vec4 corner; // x, y, u, v
  layout(location = 1) in vec4 color;
  uniform vec2 size;
  centroid out vec3 place; // u, v, and 1 for a silhouette
  centroid out vec4 tint;
  void main() {
    gl_Position = vec4((corner.xy / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
    float silhouette = step(0.5, corner.z);
    place = vec3(2.0 * corner.z - silhouette, corner.w, silhouette);
    tint = color;
  }`;

const FRAGMENT = `#version 300 es
  precision highp float;
  uniform sampler2D sheet;
  centroid in vec3 place;
  centroid in vec4 tint;
  out vec4 pixel;
  void main() {
    vec4 texel = texture(sheet, place.xy);
    pixel = vec4(max(texel.rgb, place.z), texel.a) * tint;
  }`;

export function createProgram(gl) {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`WebGL refused the shaders: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

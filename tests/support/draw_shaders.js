// Draws and times `job.shaders`. See browser.cpp.
const canvas = Object.assign(document.createElement("canvas"), { width: job.width, height: job.height });
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
if (!gl) throw new Error("no WebGL 2");

const coveringTriangle = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }`;

function build(source) {
  const program = gl.createProgram();
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, coveringTriangle],
    [gl.FRAGMENT_SHADER, job.header + source],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

function draw(program) {
  const at = (name) => gl.getUniformLocation(program, name);
  gl.useProgram(program);
  gl.uniform3f(at("iResolution"), job.width, job.height, 1);
  gl.uniform1f(at("iTime"), job.time);
  gl.uniform1i(at("iFrame"), job.frame);
  gl.uniform4fv(at("iMouse"), job.mouse);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  // Reading a pixel is what waits for the draw.
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  if (gl.getError() !== gl.NO_ERROR) throw new Error("the draw failed");
}

function seconds(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

const shaders = job.shaders.map((source) => {
  try {
    let program;
    const compile = seconds(() => {
      program = build(source);
      draw(program);
    });
    return { error: "", program, compile, frame: compile, pixels: pixelsOf(gl) };
  } catch (error) {
    return { error: String(error) };
  }
});
for (let round = 0; round < job.rounds; round++)
  for (const shader of shaders)
    if (shader.program)
      shader.frame = Math.min(
        shader.frame,
        seconds(() => draw(shader.program)),
      );

const device = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
finish(JSON.stringify({ renderer: `${device}, ${navigator.userAgent.match(/Chrome\/\d+/)}`, shaders }));

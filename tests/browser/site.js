// Plays `job.shaders`, each in Shadertoy's JSON, through `job.steps`, by the rules of the site. See tabs.cpp.
const canvas = document.createElement("canvas");
const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
if (!gl?.getExtension("EXT_color_buffer_float")) throw new Error("no WebGL 2 with float buffers");

const start = "#version 300 es\nprecision highp float; precision highp int;\n#define HW_PERFORMANCE 1\n";
const inputs = `uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform vec4 iMouse;\n`;
const corners = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
const ids = ["4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"];

function build(name, fragment) {
  const program = gl.createProgram();
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, corners],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, start + text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${name}: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${name}: ${gl.getProgramInfoLog(program)}`);
  return program;
}

// Common is compiled alone, with no inputs, and then put before every pass.
function compile(shader) {
  const common = shader.renderpass.find((pass) => pass.type === "common")?.code ?? "";
  build("Common", `out vec4 outColor;\n${common}\nvoid main() { outColor = vec4(0); }`);
  const order = (pass) => (pass.type === "image" ? ids.length : ids.indexOf(pass.outputs[0].id));
  return shader.renderpass
    .filter((pass) => pass.type !== "common")
    .sort((a, b) => order(a) - order(b))
    .map((pass) => {
      const output = pass.type === "image" ? "shadertoy_out_color" : "outColor";
      const program = build(
        pass.name,
        `${inputs}uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
      out vec4 ${output};\n${common}\n${pass.code}
      void main() { vec4 color = vec4(1e20); mainImage(color, gl_FragCoord.xy); ${output} = color; }`,
      );
      return { program, target: order(pass), inputs: pass.inputs };
    });
}

// Each buffer is two sides, of which the first is read. A new size keeps the old pixels, unscaled.
let buffers = ids.map(() => [null, null]);
function resize(width, height, keeps) {
  buffers = buffers.map((sides) =>
    sides.map((old) => {
      const side = { texture: gl.createTexture(), framebuffer: gl.createFramebuffer() };
      gl.bindTexture(gl.TEXTURE_2D, side.texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, width, height);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
      gl.bindFramebuffer(gl.FRAMEBUFFER, side.framebuffer);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, side.texture, 0);
      if (old && keeps) {
        const kept = [0, 0, Math.min(width, canvas.width), Math.min(height, canvas.height)];
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, old.framebuffer);
        gl.blitFramebuffer(...kept, ...kept, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      }
      return side;
    }),
  );
  Object.assign(canvas, { width, height });
}

// Some GPUs change the bits of a NaN, an infinity or a denormal.
function requireOrdinaryFloats() {
  const values = new Float32Array(4 * canvas.width * canvas.height);
  gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.FLOAT, values);
  const odd = values.find((x) => !Number.isFinite(x) || (x !== 0 && Math.abs(x) < 2 ** -126));
  if (odd !== undefined) throw new Error(`a buffer holds ${odd}`);
}

function draw(passes, time, frame) {
  gl.viewport(0, 0, canvas.width, canvas.height);
  for (const { program, target, inputs } of passes) {
    const at = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    for (let channel = 0; channel < 4; channel++) {
      const input = inputs.find((input) => input.channel === channel);
      gl.activeTexture(gl.TEXTURE0 + channel);
      gl.bindTexture(gl.TEXTURE_2D, input ? buffers[ids.indexOf(input.id)][0].texture : null);
      gl.uniform1i(at(`iChannel${channel}`), channel);
    }
    gl.uniform3f(at("iResolution"), canvas.width, canvas.height, 1);
    gl.uniform1f(at("iTime"), time);
    gl.uniform1i(at("iFrame"), frame);
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffers[target]?.[1].framebuffer ?? null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    if (buffers[target]?.reverse()) requireOrdinaryFloats();
  }
  if (gl.getError() !== gl.NO_ERROR) throw new Error("the draw failed");
  return pixelsOf(gl);
}

const compiled = job.shaders.map((text) => compile(JSON.parse(text)));
let frame = 0;
finish(
  JSON.stringify(
    job.steps.map(({ shader, width, height, time, rewinds }) => {
      if (rewinds) frame = 0;
      if (rewinds || width !== canvas.width || height !== canvas.height) resize(width, height, !rewinds);
      return draw(compiled[shader], time, frame++);
    }),
  ),
);

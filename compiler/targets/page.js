const element = id => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const say = text => { element("status").textContent = text; };

document.title = element("name").textContent = scene.title;
element("source").textContent = scene.text;

// Drawing.

const canvas = element("picture");
const gl = canvas.getContext("webgl2", {alpha: false, antialias: false, preserveDrawingBuffer: true});
const view = {yaw: 0, pitch: 0, zoom: 0, mouse: null, time: 0, frame: 0, paused: false};
const channels = 4;
// One for each buffer, then the picture's. Empty while there is nothing to draw with.
let passes = [], changed = true;

function compile(code) {
  const program = gl.createProgram();
  const vertex = `void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
  const fragment = `precision highp float; precision highp int; precision highp sampler2D; precision highp sampler3D;
    uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform vec4 iMouse;
    uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
    out vec4 sdfcColor;
    #define HW_PERFORMANCE 1
    ${code}
    void main() { mainImage(sdfcColor, gl_FragCoord.xy); }`;
  let log = "";
  for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, "#version 300 es\n" + text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(log + gl.getProgramInfoLog(program));
  gl.useProgram(program);
  for (let i = 0; i < channels; i++) gl.uniform1i(gl.getUniformLocation(program, "iChannel" + i), i);
  scene.textures.forEach((texture, i) => gl.uniform1i(gl.getUniformLocation(program, texture.uniform), channels + i));
  return program;
}

function bindNewTexture(kind, unit) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(kind, texture);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(kind, filter, gl.NEAREST);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(kind, axis, gl.CLAMP_TO_EDGE);
  return texture;
}

function upload(texture, unit) {
  const text = atob(texture.texels), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const [storage, layout] = {1: [gl.R32F, gl.RED], 2: [gl.RG32F, gl.RG], 4: [gl.RGBA32F, gl.RGBA]}[texture.channels];
  bindNewTexture(gl.TEXTURE_3D, unit);
  gl.texImage3D(gl.TEXTURE_3D, 0, storage, ...texture.size, 0, layout, gl.FLOAT, new Float32Array(bytes.buffer));
}

// A buffer has two sides, so that it can read the one while it draws the other.
function makeSide(size, unit) {
  const side = {texture: bindNewTexture(gl.TEXTURE_2D, unit), framebuffer: gl.createFramebuffer()};
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, ...size);
  gl.bindFramebuffer(gl.FRAMEBUFFER, side.framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, side.texture, 0);
  return side;
}

// A buffer of tiles or pixels follows the canvas, and starts empty at each new size.
function fit(pass, unit) {
  const size = pass.tile > 0 ? [canvas.width, canvas.height].map(side => Math.ceil(side / pass.tile)) : pass.size;
  if (pass.sides.length > 0 && size.every((side, i) => side === pass.size[i])) return;
  for (const side of pass.sides) {
    gl.deleteFramebuffer(side.framebuffer);
    gl.deleteTexture(side.texture);
  }
  // The second side is made last, so it is the one that is left bound for reading.
  Object.assign(pass, {size, sides: [makeSide(size, unit), makeSide(size, unit)]});
}

function build() {
  passes = [];
  view.frame = 0;
  changed = true;
  try {
    if (scene.buffers.length > 0 && !gl.getExtension("EXT_color_buffer_float"))
      throw new Error("This scene draws into buffers of floats, and this browser lacks EXT_color_buffer_float.");
    scene.textures.forEach((texture, i) => upload(texture, channels + i));
    const buffers = scene.buffers.map(({code, size, tile}) => ({program: compile(code), size, tile, sides: []}));
    buffers.forEach(fit);
    if (gl.getError() !== gl.NO_ERROR) throw new Error("This device has no room for the scene's textures.");
    passes = [...buffers, {program: compile(scene.shader)}];
  } catch (error) {
    say(error.message);
  }
}

function draw(scale) {
  const pixels = size => Math.max(Math.round(size * devicePixelRatio * scale), 1);
  const width = pixels(canvas.clientWidth), height = pixels(canvas.clientHeight);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  passes.slice(0, -1).forEach(fit);
  passes.forEach(({program, size = [width, height], sides}, i) => {
    const uniform = name => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.bindFramebuffer(gl.FRAMEBUFFER, sides ? sides[0].framebuffer : null);
    gl.viewport(0, 0, ...size);
    gl.uniform3f(uniform("iResolution"), width, height, 1);
    gl.uniform1f(uniform("iTime"), view.time);
    gl.uniform3f(uniform("viewOrbit"), view.yaw, view.pitch, view.zoom);
    if (view.mouse) gl.uniform4f(uniform("iMouse"), view.mouse[0] * width, view.mouse[1] * height, 1, -1);
    for (const param of scene.params) gl[`uniform${param.value.length}fv`](uniform(param.uniform), param.value);
    gl.uniform1i(uniform("iFrame"), view.frame);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    if (!sides) return;
    gl.activeTexture(gl.TEXTURE0 + i);
    gl.bindTexture(gl.TEXTURE_2D, sides[0].texture);
    sides.reverse();
  });
  view.frame++;
}

// While things move the resolution follows the frame rate. At rest the picture is drawn in full:
// once, or once for each path.
const restFrames = scene.tracesPaths ? 20000 : 1;
let movingScale = 0.5, lastFrame = 0, lastMove = 0, fullFrames = 0;

function frame(now) {
  requestAnimationFrame(frame);
  const elapsed = Math.min(now - (lastFrame || now), 500), timed = lastMove === lastFrame;
  lastFrame = now;
  if (timed && elapsed > 40) movingScale = Math.max(movingScale * Math.sqrt(30 / elapsed), 0.1);
  if (timed && elapsed < 20) movingScale = Math.min(movingScale * 1.02, 1);
  const playing = !view.paused && !element("pause").hidden;
  if (playing) view.time += elapsed / 1000;
  if (changed || playing) {
    draw(movingScale);
    element("paths").textContent = "";
    [changed, fullFrames, lastMove] = [false, +(movingScale === 1), now];
  } else if (fullFrames < restFrames && now > lastMove + 150) {
    draw(1);
    if (++fullFrames > 1) element("paths").textContent = `${fullFrames} paths a pixel`;
  }
}

// The camera.

const pointers = new Map();

function placeMouse(event) {
  view.mouse = [event.clientX / canvas.clientWidth, 1 - event.clientY / canvas.clientHeight];
  pointers.set(event.pointerId, event);
  changed = true;
}

canvas.addEventListener("pointerdown", placeMouse);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, event => pointers.delete(event.pointerId));
addEventListener("pointermove", event => {
  const before = pointers.get(event.pointerId);
  if (!before) return;
  const other = [...pointers.values()].find(pointer => pointer !== before);
  if (other) {
    const gap = from => Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY) + 1;
    view.zoom = clamp(view.zoom + Math.log2(gap(event) / gap(before)), -10, 10);
  } else {
    view.yaw -= 2 * Math.PI * (event.clientX - before.clientX) / canvas.clientWidth;
    view.pitch = clamp(view.pitch + Math.PI * (event.clientY - before.clientY) / canvas.clientHeight, -Math.PI, Math.PI);
  }
  placeMouse(event);
});
canvas.addEventListener("wheel", event => {
  event.preventDefault();
  view.zoom = clamp(view.zoom - event.deltaY / (event.deltaMode === event.DOM_DELTA_PIXEL ? 600 : 18), -10, 10);
  changed = true;
}, {passive: false});
addEventListener("resize", () => { changed = true; });

// The panel.

const toLinear = x => x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4;
const toDisplay = x => x <= 0.0031308 ? x * 12.92 : 1.055 * x ** (1 / 2.4) - 0.055;

function addControl(param, name, properties, read) {
  const input = make("input", properties), shown = make("output"), label = make("label");
  const show = () => { shown.value = input.type === "range" ? Number(input.valueAsNumber.toPrecision(4)) : ""; };
  input.addEventListener("input", () => {
    read(input);
    param.value = param.value.map((x, i) => clamp(x, param.low[i] ?? x, param.high[i] ?? x));
    param.edited = changed = true;
    show();
  });
  show();
  label.append(make("span", {textContent: name}), input, shown);
  element("params").append(label);
}

for (const param of scene.params) {
  if (param.type === "boolean") {
    addControl(param, param.name, {type: "checkbox", checked: param.value[0] !== 0}, input => { param.value = [+input.checked]; });
  } else if (param.type === "color") {
    const digits = param.value.map(x => Math.round(255 * toDisplay(clamp(x, 0, 1))).toString(16).padStart(2, "0"));
    addControl(param, param.name, {type: "color", value: "#" + digits.join("")}, input => {
      param.value = input.value.match(/\w\w/g).map(pair => toLinear(parseInt(pair, 16) / 255));
    });
  } else {
    param.value.forEach((value, i) => {
      const name = param.value.length > 1 ? `${param.name}.${"xyzw"[i]}` : param.name;
      const slider = {type: "range", min: param.low[i], max: param.high[i], step: param.step || "any", value};
      addControl(param, name, slider, input => { param.value[i] = input.valueAsNumber; });
    });
  }
}

function shadertoyText() {
  const literal = (type, value) => type === "bool" ? String(value[0] !== 0) : `${type}(${value.map(x => x.toPrecision(7)).join(", ")})`;
  return scene.params.filter(param => param.edited).reduce((text, param) => text.replace(
    new RegExp(`^const (\\w+) ${param.uniform} = [^;]*`, "m"),
    (line, type) => `const ${type} ${param.uniform} = ${literal(type, param.value)}`), scene.shadertoy);
}

element("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(shadertoyText());
    say("Copied. Paste it over the code of a new shader on Shadertoy." +
      (scene.buffers.length > 1 || scene.tracesPaths
        ? ` This is one tab, and \`sdfc --target tabs\` writes ${scene.tracesPaths ? "the path tracer" : "a better shader"}.` : ""));
  } catch {
    // Pages on plain HTTP, and some frames, have no clipboard.
    element("source").textContent = shadertoyText();
    element("source").parentElement.open = true;
    getSelection().selectAllChildren(element("source"));
    say("The shader is selected below: copy it with the keyboard.");
  }
});
element("pause").addEventListener("click", () => {
  view.paused = !view.paused;
  element("pause").textContent = view.paused ? "Play" : "Pause";
});

if (gl) {
  build();
  canvas.addEventListener("webglcontextlost", event => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", build);
  element("pause").hidden = !passes.some(pass => gl.getUniformLocation(pass.program, "iTime"));
  requestAnimationFrame(frame);
} else {
  say("This browser offers no WebGL 2.");
}

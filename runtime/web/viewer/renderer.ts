import { sleep } from "./dom.ts";
import type { Drawable } from "./drawable.ts";
import type { Turn } from "./settings.ts";
import { type Bound, newTexture, uploadAll } from "./textures.ts";

type Gl = WebGL2RenderingContext;
type Size = [number, number];

export interface Frame {
  size: Size;
  time: number;
  camera: Turn;
  /** From 0 to 1, once the pointer has been down. */
  mouse?: [number, number];
  /** The bytes of Shadertoy's textures. */
  sound: Uint8Array;
  keyboard: Uint8Array;
  /** By their names in the shader. */
  uniforms: [string, number[]][];
  /** From 1 up, a live scene draws other rays, which are blended into what the canvas shows. */
  framesAtRest: number;
}

/** A buffer has two, so that it can read the one while it draws the other. */
interface Side {
  texture: WebGLTexture;
  framebuffer: WebGLFramebuffer;
}

const inputSizes: Record<string, Size | undefined> = { sound: [512, 2], keyboard: [256, 3] };
const vertexShader = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";

function fragmentShader(code: string): string {
  return `precision highp float; precision highp int; precision mediump sampler3D;
uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform vec4 iMouse;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3; uniform vec3 iChannelResolution[4];
uniform vec2 sdfcCorner;
out vec4 sdfcColor;
#define HW_PERFORMANCE 1
${code}
void main() { mainImage(sdfcColor, gl_FragCoord.xy + sdfcCorner); }`;
}

function startProgram(gl: Gl, code: string): WebGLProgram {
  const program = gl.createProgram();
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, vertexShader],
    [gl.FRAGMENT_SHADER, fragmentShader(code)],
  ] as const) {
    const shader = gl.createShader(stage);
    if (!shader) throw new Error("The browser has taken its WebGL away.");
    gl.shaderSource(shader, `#version 300 es\n${text}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}

/** Waits for all that was asked so far, without blocking the page. */
export async function finished(gl: Gl): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await sleep(2);
  gl.deleteSync(fence);
}

/** The corners of the squares that cover a picture. */
export function tilesOf([width, height]: Size, side: number): Size[] {
  const [across, up] = [width, height].map((length) => Math.ceil(length / side));
  return Array.from({ length: across * up }, (_, i) => [(i % across) * side, Math.floor(i / across) * side]);
}

/** One scene's programs, textures and buffers. */
export class Renderer {
  private readonly programs: WebGLProgram[];
  private readonly buffers: { size: Size; sides: Side[] }[];
  private textures: Bound[] = [];
  /** For each channel: the sound's or the keyboard's, if it has that. */
  private readonly inputs: (WebGLTexture | undefined)[];
  private frameNumber = -1;

  constructor(
    private readonly gl: Gl,
    private readonly scene: Drawable,
  ) {
    if (scene.buffers.length > 0 && !gl.getExtension("EXT_color_buffer_float"))
      throw new Error("This scene draws into buffers of floats, and this browser lacks EXT_color_buffer_float.");
    this.programs = [...scene.buffers.map(({ code }) => code), scene.output].map((code) => startProgram(gl, code));
    this.buffers = scene.buffers.map(() => ({ size: [0, 0], sides: [] }));
    this.inputs = scene.channels.map(({ kind }) => inputSizes[kind] && newTexture(gl, gl.TEXTURE_2D, gl.LINEAR));
  }

  /** Waits for the driver, which can take seconds on Windows. Throws its complaint. */
  async prepare(): Promise<void> {
    const { gl, programs } = this;
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    const isBusy = (program: WebGLProgram): boolean =>
      parallel !== null && gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) === false;
    await finished(gl);
    while (programs.some(isBusy)) await sleep(8);
    for (const program of programs) {
      if (gl.getProgramParameter(program, gl.LINK_STATUS)) continue;
      const logs = (gl.getAttachedShaders(program) ?? []).map((shader) => gl.getShaderInfoLog(shader));
      throw new Error(`This browser refuses the shader.\n${logs.join("")}${gl.getProgramInfoLog(program) ?? ""}`);
    }
    this.textures = await uploadAll(gl, this.scene);
    if (gl.getError() === gl.OUT_OF_MEMORY) throw new Error("This device has no room for the scene's textures.");
  }

  reads(uniform: string): boolean {
    return this.programs.some((program) => this.gl.getUniformLocation(program, uniform));
  }

  draw(frame: Frame): void {
    Array.from(this.drawBuffers(frame, 1 << 16));
    this.drawImage(frame, [0, 0], frame.size);
  }

  /** In squares with that side. After each, it gives the share that is done. */
  *drawBuffers(frame: Frame, side: number): Generator<number> {
    const { gl, buffers } = this;
    this.fitBuffers(frame.size);
    for (const [i, { kind }] of this.scene.channels.entries()) {
      const size = inputSizes[kind];
      if (!size) continue;
      gl.bindTexture(gl.TEXTURE_2D, this.inputs[i] ?? null);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.R8,
        ...size,
        0,
        gl.RED,
        gl.UNSIGNED_BYTE,
        kind === "sound" ? frame.sound : frame.keyboard,
      );
    }
    this.frameNumber++;
    for (const [i, { size, sides }] of buffers.entries()) {
      this.start(this.programs[i], sides[1].framebuffer, size, frame);
      gl.enable(gl.SCISSOR_TEST);
      const tiles = tilesOf(size, side);
      for (const [number, corner] of tiles.entries()) {
        gl.scissor(...corner, side, side);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
        yield (i + (number + 1) / tiles.length) / buffers.length;
      }
      gl.disable(gl.SCISSOR_TEST);
      sides.reverse();
    }
  }

  /** Fills the canvas, which has that size, with the part of the picture from that corner on. */
  drawImage(frame: Frame, corner: Size, size: Size): void {
    const { gl } = this;
    const program = this.programs[this.buffers.length];
    this.start(program, null, size, frame);
    gl.uniform2f(gl.getUniformLocation(program, "sdfcCorner"), ...corner);
    if (frame.framesAtRest > 0) {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
      gl.blendColor(0, 0, 0, 1 / (frame.framesAtRest + 2));
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.disable(gl.BLEND);
  }

  private start(program: WebGLProgram, target: WebGLFramebuffer | null, size: Size, frame: Frame): void {
    this.gl.useProgram(program);
    this.gl.bindFramebuffer(this.gl.FRAMEBUFFER, target);
    this.gl.viewport(0, 0, ...size);
    this.setInputs(program, frame);
  }

  dispose(): void {
    for (const program of this.programs) this.gl.deleteProgram(program);
    for (const { texture } of this.textures) this.gl.deleteTexture(texture);
    for (const texture of this.inputs) this.gl.deleteTexture(texture ?? null);
    for (const { sides } of this.buffers) this.deleteSides(sides);
  }

  private setInputs(program: WebGLProgram, { size, time, camera, mouse, uniforms, framesAtRest }: Frame): void {
    const { gl } = this;
    const place = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
    const bind = (name: string, unit: number, kind: GLenum, texture: WebGLTexture | null): void => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(kind, texture);
      gl.uniform1i(place(name), unit);
    };
    const { channels } = this.scene;
    const buffers = [...this.buffers];
    for (const [i, { kind, preview }] of channels.entries()) {
      const texture = kind === "none" ? buffers.shift()?.sides[0].texture : this.inputs[i];
      bind(`iChannel${i}`, i, gl.TEXTURE_2D, texture ?? null);
      gl.uniform3f(place(`iChannelResolution[${i}]`), ...(preview?.size ?? inputSizes[kind] ?? size), 1);
    }
    for (const [i, { uniform, kind, texture }] of this.textures.entries())
      bind(uniform, channels.length + i, kind, texture);
    gl.uniform3f(place("iResolution"), ...size, 1);
    gl.uniform1f(place("iTime"), time);
    gl.uniform1i(place("iFrame"), this.frameNumber);
    gl.uniform1f(place("framesAtRest"), framesAtRest);
    gl.uniform3f(place("viewOrbit"), ...camera);
    if (mouse) gl.uniform4f(place("iMouse"), mouse[0] * size[0], mouse[1] * size[1], 1, -1);
    for (const [name, value] of uniforms) gl[`uniform${value.length as 1 | 2 | 3 | 4}fv`](place(name), value);
  }

  /** A buffer of tiles or pixels follows the canvas, and starts empty at each new size. */
  private fitBuffers([width, height]: Size): void {
    this.scene.buffers.forEach(({ tile, size: fixed }, i) => {
      const size: Size = tile > 0 ? [Math.ceil(width / tile), Math.ceil(height / tile)] : fixed;
      if (`${size}` === `${this.buffers[i].size}`) return;
      this.deleteSides(this.buffers[i].sides);
      this.buffers[i] = { size, sides: [this.makeSide(size), this.makeSide(size)] };
    });
  }

  private makeSide(size: Size): Side {
    const { gl } = this;
    const side = { texture: newTexture(gl, gl.TEXTURE_2D), framebuffer: gl.createFramebuffer() };
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, ...size);
    gl.bindFramebuffer(gl.FRAMEBUFFER, side.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, side.texture, 0);
    return side;
  }

  private deleteSides(sides: Side[]): void {
    for (const { framebuffer, texture } of sides) {
      this.gl.deleteFramebuffer(framebuffer);
      this.gl.deleteTexture(texture);
    }
  }
}

// What the npm package declares.

export type Target = "shadertoy" | "tabs" | "map" | "glsl" | "webgl" | "html";
export type View = "shaded" | "silhouette" | "normals" | "depth" | "steps" | "slice" | "evals";

/** The flags of `sdfc`, under the same names. */
export interface Options {
  /** The scene's name in diagnostics. `scene.sdf` by default. */
  name?: string;
  /** What the scene imports or reads, by paths relative to it: scenes, fonts, GLSL, images and SVG files. */
  files?: Record<string, string | Uint8Array>;
  target?: Target;
  view?: View;
  render?: "live" | "path";
  /** What live params become. Shadertoy's targets have no uniforms. */
  params?: "constant" | "uniform";
  /** Values for params, each as source text: `{blend: "0.4"}`. */
  defines?: Record<string, string>;
  /** The arguments of a `camera(...)` that replaces the scene's own. */
  camera?: string;
  /** Put before every global name by the `map` target. */
  prefix?: string;
  /** `false` is `-O0`. */
  optimize?: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  file: string;
  /** From 1, in Unicode characters; 0 where the fault has no place. The end is exclusive. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  message: string;
  help: string;
  /** The whole report, with its excerpt. */
  text: string;
}

export interface Param {
  name: string;
  /** The name of its constant or uniform. */
  shaderName: string;
  type: "number" | "boolean" | "vector" | "color";
  /** One number for each component. Colours are linear, and booleans are 0 or 1. */
  value: number[];
  /** The range of each component, or empty. */
  low: number[];
  high: number[];
  /** 0 for any value. */
  step: number;
  /** Whether the shader holds it by name. The others take a new compile to change. */
  live: boolean;
  /** Whether it was written in degrees. Its numbers are radians all the same. */
  inDegrees: boolean;
}

export interface Tab {
  name: string;
  code: string;
  /** Which of Buffer A to D it reads, each on the channel of the same number. */
  reads: boolean[];
}

/** A 2D texture with all of its mipmaps. Row 0 is the bottom one, and colours are not multiplied by alpha. */
export interface ImageTexture {
  /** A `sampler2D`. The shader does its own filtering, so give it `NEAREST_MIPMAP_NEAREST`. */
  uniform: string;
  /** As the scene names it. It is empty for an image that the compiler made. */
  file: string;
  /** WebGL's internal format. */
  format: "SRGB8_ALPHA8" | "RGBA8" | "RGB9_E5" | "R32F" | "RGBA32F";
  size: [number, number];
  /** From the largest down to one texel. */
  levels: ArrayBuffer[];
}

/** What the scene wants on one of Shadertoy's channels. */
export interface ChannelInput {
  kind: "none" | "texture" | "sound" | "keyboard";
  /** For a texture, what to show where the user has chosen nothing. */
  preview?: ImageTexture;
}

export interface Result {
  ok: boolean;
  /** What `sdfc` would print. Empty after an error. */
  output: string;
  diagnostics: Diagnostic[];
  params: Param[];
  /** For the `tabs` target. */
  tabs: Tab[];
  /** A line of advice, or empty. */
  note: string;
  /** What the host must bind for the `glsl` and `webgl` targets. The others have their images inside. */
  images: ImageTexture[];
  /** For `iChannel0` to `iChannel3`. */
  channels: ChannelInput[];
}

/** Compiles the text of a scene. A fault in it is no exception: it gives `ok: false` and `diagnostics`. */
export declare function compile(source: string, options?: Options): Promise<Result>;

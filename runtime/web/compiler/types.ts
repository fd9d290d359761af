// What the npm package declares.

export type Target = "shadertoy" | "tabs" | "map" | "glsl" | "webgl" | "html" | "object";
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
  /** Put before every global name by the `map` and `object` targets. */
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
  /** What the host must bind for the `glsl`, `webgl` and `object` targets. The others have their images inside. */
  images: ImageTexture[];
  /** For `iChannel0` to `iChannel3`. */
  channels: ChannelInput[];
}

/** Compiles the text of a scene. A fault in it is no exception: it gives `ok: false` and `diagnostics`. */
export declare function compile(source: string, options?: Options): Promise<Result>;

export type Point = [number, number, number];

/** By name. A vector or a colour is its numbers, and three.js's `Vector3` and `Color` will do. */
export type ParamValues = Record<string, number | boolean | Iterable<number>>;

export interface Moment {
  /** In seconds; 0 by default. */
  time?: number;
  /** Those left out have their default. Each is held to its range. */
  params?: ParamValues;
}

export interface SurfacePoint {
  point: Point;
  /** It has length 1, and points out of the solid. */
  normal: Point;
  distance: number;
}

export interface Scene {
  readonly params: Param[];
  /** Its warnings. */
  readonly diagnostics: Diagnostic[];
  /** The scene compiled for the `object` target, with uniform params and the prefix `sdfc_`. */
  readonly object: Result;
  /** Below zero inside. After an uneven scale or a blend it is not the distance. */
  field(p: ArrayLike<number>, moment?: Moment): number;
  /** The distance is the true one, and below zero inside. Null if the scene has no surface. */
  closest(p: ArrayLike<number>, moment?: Moment): SurfacePoint | null;
  /** Where a ray first crosses the surface, and how far away that is. The direction may have any length. */
  raycast(origin: ArrayLike<number>, direction: ArrayLike<number>, moment?: Moment): SurfacePoint | null;
  /** A box around the solid. Its sides may be at infinity. */
  bounds(moment?: Moment): { min: Point; max: Point };
}

/** Prepares a scene for queries and for `SdfMesh`. A fault in it rejects, with an `Error` that has `diagnostics`. */
export declare function load(source: string, options?: Pick<Options, "name" | "files" | "defines">): Promise<Scene>;

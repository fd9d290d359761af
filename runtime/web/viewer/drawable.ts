import type { Result } from "../compiler/types.ts";

/** A result for a host with controls and buffers of its own. `sdfc.hpp` describes the fields. */
export interface Drawable extends Result {
  buffers: { code: string; size: [number, number]; tile: number }[];
  /** The texels are floats in base64. */
  textures: { uniform: string; size: [number, number, number]; channels: 1 | 2 | 4; texels: string }[];
  tracesPaths: boolean;
  orbits: boolean;
  /** How far the scene's own camera starts above its target, in radians. */
  cameraPitch: number;
}

import type { Result } from "../compiler/types.ts";
import type { PackedChannel, PackedImage } from "../compiler/unpack.ts";

/** A result for a host with controls and buffers of its own. `sdfc.hpp` describes the fields. */
export interface Drawable extends Omit<Result, "images" | "channels"> {
  buffers: { code: string; size: [number, number]; tile: number }[];
  /** The texels are floats, for `unpack`. */
  textures: { uniform: string; size: [number, number, number]; channels: 1 | 2 | 4; texels: string }[];
  images: PackedImage[];
  channels: PackedChannel[];
  keys: number[];
  tracesPaths: boolean;
  orbits: boolean;
  /** How far the scene's own camera starts above its target, in radians. */
  cameraPitch: number;
  /** And how low a drag can take it. */
  lowestPitch: number;
}

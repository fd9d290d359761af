// What passes between the extension, its compiler and its preview.
import type { Drawable } from "../web/viewer/drawable.ts";

export interface Job {
  /** The scene's path, with `/`. */
  name: string;
  text: string;
  /** By paths relative to the scene. */
  files: Record<string, string | Uint8Array>;
}

export interface Picture {
  /** The scene's URI. */
  source: string;
  scene: Drawable;
}

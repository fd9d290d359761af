// Questions about the picture, for editing in it. Offsets count bytes of UTF-8.

export type Point = [number, number, number];

export interface Place {
  file: string;
  from: number;
  to: number;
}

export interface Question {
  /** While it stays the same, so do the text and the options. */
  edition: number;
  time: number;
  mouse: [number, number];
  orbit: Point;
  /** An origin and a direction. The answer's `marks` are what it meets, from the simplest shape outward. */
  ray?: [Point, Point];
  /** The answer's mark has this span, or lies around its end. */
  place?: Place;
  /** Tells which of its copies comes first. */
  near?: Point;
}

export interface Camera {
  position: Point;
  target: Point;
  up: Point;
  fov: number;
  ortho: boolean;
  /** A picture that is narrower than this, for a height of 1, zooms out. */
  leastWidth: number;
  isAutomatic: boolean;
  isFlat: boolean;
  /** Of the `camera(...)` that the scene uses. */
  call: Place | null;
}

/** One call of a chain, from the end of what comes before it. Only a builtin's has a name and arguments. */
export interface Link {
  name: string;
  from: number;
  to: number;
  arguments: { name: string; from: number; to: number }[];
}

/** An expression that gives a shape. */
export interface Mark extends Place {
  needsBrackets: boolean;
  links: Link[];
}

export interface Copy {
  near: Point;
  /** By columns, from the space that the shape is written in. */
  toWorld: number[];
  /** In that space: where its last `translate` puts it, and its surface, as nine numbers for each triangle. */
  pivot: Point;
  corners: number[];
  isFlat: boolean;
}

export interface Inspection {
  camera: Camera;
  marks: Mark[];
  copies: Copy[];
  hit?: Point;
}

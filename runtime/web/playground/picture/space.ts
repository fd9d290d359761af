import type { Camera, Point } from "../../compiler/inspection.ts";

export const add = (a: Point, b: Point, times = 1): Point => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];
export const less = (a: Point, b: Point): Point => add(a, b, -1);
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const origin: Point = [0, 0, 0];
export const unit = (v: Point): Point => add(origin, v, 1 / Math.hypot(...v));
export const axis = (index: number): Point => [+(index === 0), +(index === 1), +(index === 2)];

export function placed(matrix: number[], [x, y, z]: Point): Point {
  return [0, 1, 2].map((i) => matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i]) as Point;
}

/** About these axes in turn, each by its angle in degrees. */
export function turned(p: Point, degrees: number[], order = [0, 1, 2]): Point {
  const result: Point = [...p];
  for (const about of order) {
    const [u, v, angle] = [(about + 1) % 3, (about + 2) % 3, (degrees[about] * Math.PI) / 180];
    const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
    [result[u], result[v]] = [cosine * result[u] - sine * result[v], sine * result[u] + cosine * result[v]];
  }
  return result;
}

/** The camera as the shader has it, for a picture of some size in CSS pixels from the top left. */
export class Lens {
  readonly range: number;
  /** The height of the picture, a unit from the eye. */
  readonly opening: number;
  private readonly back: Point;
  private readonly side: Point;
  private readonly up: Point;

  constructor(
    readonly camera: Camera,
    private readonly width: number,
    readonly height: number,
  ) {
    const offset = less(camera.position, camera.target);
    this.range = Math.hypot(...offset);
    this.back = unit(offset);
    this.side = unit(cross(camera.up, this.back));
    this.up = cross(this.back, this.side);
    this.opening = 2 * Math.tan(camera.fov / 2) * Math.max(1, (camera.leastWidth * height) / width);
  }

  /** How long a pixel is at that point. It is negative behind the eye. */
  pixelAt(p: Point): number {
    return (
      ((this.camera.ortho ? this.range : dot(less(this.camera.position, p), this.back)) * this.opening) / this.height
    );
  }

  project(p: Point): [number, number] {
    const [offset, pixel] = [less(p, this.camera.position), this.pixelAt(p)];
    return [this.width / 2 + dot(offset, this.side) / pixel, this.height / 2 - dot(offset, this.up) / pixel];
  }

  rayAt(x: number, y: number): [Point, Point] {
    const { position, ortho } = this.camera;
    const pixel = this.opening / this.height;
    const across = add(add(origin, this.side, (x - this.width / 2) * pixel), this.up, (this.height / 2 - y) * pixel);
    return ortho
      ? [add(position, across, this.range), less(origin, this.back)]
      : [position, unit(less(across, this.back))];
  }

  /** The arguments of a `camera(...)` that shows the same. */
  asArguments(): Record<string, string> {
    const { position, target, isFlat } = this.camera;
    const digits = Math.max(3 - Math.floor(Math.log10(this.range)), 0);
    const list = (p: number[]): string => `[${p.map((x) => Number(x.toFixed(digits))).join(", ")}]`;
    if (isFlat)
      return { target: list(target.slice(0, 2)), height: `${Number((this.range * this.opening).toPrecision(4))}` };
    return {
      position: list(position),
      target: list(target),
      fov: `${Number(((Math.atan(this.opening / 2) * 360) / Math.PI).toFixed(2))}deg`,
    };
  }
}

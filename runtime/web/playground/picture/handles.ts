// The handles of one tool: where they are in the picture, and what dragging one does to the tool's three numbers.
import type { Point } from "../../compiler/inspection.ts";
import { clamp } from "../../viewer/dom.ts";
import type { Outline } from "./outline.ts";
import type { Placement, Tool } from "./placement.ts";
import { add, axis, cross, dot, type Lens, less, origin, placed, turned, unit } from "./space.ts";

type Pixel = [number, number];

export interface Handle {
  label: string;
  /** 0 to 2, or 3 for one that has no axis. */
  axis: number;
  /** SVG path data. */
  line: string;
  knob: string;
  dragged(from: Pixel, to: Pixel): number[];
  /** By so many presses of a key. */
  nudged(steps: number): number[];
}

/** In pixels. */
const longestArm = 72;
export const sizeRange = [0.05, 20];

const dotAt = ([x, y]: Pixel, r: number): string =>
  `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
const squareAt = ([x, y]: Pixel, r: number): string => `M${x - r},${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
const gap = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Rig {
  /** In the shape's own space: how long a pixel is, and what lengths are rounded to. */
  readonly pixel: number;
  private readonly grain: number;
  /** Where its handles meet. A shape that lies far from its origin is moved by its middle. */
  private readonly centre: Point;
  private readonly start: number[];

  constructor(
    private readonly lens: Lens,
    private readonly outline: Outline,
    private readonly placement: Placement,
    private readonly tool: Tool,
  ) {
    const { pivot, toWorld } = outline.copy;
    const ends = [Math.min, Math.max].map(
      (pick) => [0, 1, 2].map((i) => pick(...outline.points.map((p) => p[i]))) as Point,
    );
    const isAway = outline.points.length > 0 && pivot.some((x, i) => x < ends[0][i] || x > ends[1][i]);
    this.centre = tool === "move" && isAway ? add(origin, add(ends[0], ends[1]), 0.5) : pivot;
    this.pixel = Math.abs(lens.pixelAt(this.world(this.centre))) / Math.hypot(...toWorld.slice(0, 3));
    this.grain = 10 ** Math.floor(Math.log10(3 * this.pixel));
    this.start = placement.start[tool];
  }

  /** Where a point of the shape goes when the tool's numbers are these. */
  changed(p: Point, amounts: number[]): Point {
    if (this.tool === "move") return add(p, less(amounts as Point, this.start as Point));
    const { pivot } = this.outline.copy;
    const turns = this.placement.start.turn;
    const own = turned(
      less(p, pivot),
      turns.map((x) => -x),
      [2, 1, 0],
    );
    if (this.tool === "turn") return add(pivot, turned(own, amounts));
    const { sizedAxes } = this.placement;
    return add(pivot, turned(own.map((x, i) => x * amounts[sizedAxes.includes(i) ? i : 0]) as Point, turns));
  }

  handles(amounts: number[]): Handle[] {
    if (this.lens.pixelAt(this.world(this.centre)) <= 0 || !Number.isFinite(this.pixel)) return [];
    const { isFlat } = this.outline.copy;
    if (this.tool === "turn") return (isFlat ? [2] : [0, 1, 2]).map((i) => this.ring(i, amounts));
    if (this.tool === "move")
      return [...(isFlat ? [0, 1] : [0, 1, 2]).map((i) => this.arrow(i, amounts)), this.freeMove(amounts)];
    const own = [...new Set(this.placement.sizedAxes)];
    return [...(own.length > 1 ? own.map((i) => this.stretch(i, amounts)) : []), this.evenSize(amounts)];
  }

  private get armLength(): number {
    return Math.min(longestArm, this.lens.height / 5);
  }

  private world(p: Point): Point {
    return placed(this.outline.copy.toWorld, p);
  }

  private seen(p: Point): Pixel {
    return this.lens.project(this.world(p));
  }

  private way(direction: Point): Point {
    return less(this.world(direction), this.world(origin));
  }

  /** The point of the line from the centre that the pointer is over, in lengths of `direction`. */
  private along(direction: Point, at: Pixel): number {
    const [eye, ray] = this.lens.rayAt(...at);
    const across = add(this.way(direction), ray, -dot(this.way(direction), ray));
    return (
      dot(less(eye, this.world(this.centre)), across) /
      Math.max(dot(across, across), 1e-3 * dot(this.way(direction), this.way(direction)))
    );
  }

  /** The same in the plane of two directions. Nothing if that is seen edge on. */
  private within(u: Point, v: Point, at: Pixel): Pixel | undefined {
    const [eye, ray] = this.lens.rayAt(...at);
    const [a, b, offset] = [this.way(u), this.way(v), less(eye, this.world(this.centre))];
    const facing = dot(cross(a, b), ray);
    if (Math.abs(dot(unit(cross(a, b)), ray)) < 0.08) return undefined;
    return [dot(cross(offset, b), ray) / facing, dot(cross(a, offset), ray) / facing];
  }

  private moved(by: Point): number[] {
    return this.start.map((x, i) =>
      Math.abs(by[i]) < this.grain / 2 ? x : Math.round((x + by[i]) / this.grain) * this.grain,
    );
  }

  private arrow(index: number, amounts: number[]): Handle {
    const middle = this.changed(this.centre, amounts);
    const tip = this.seen(add(middle, axis(index), this.armLength * this.pixel));
    return {
      label: `Move along ${"XYZ"[index]}`,
      axis: index,
      line: `M${this.seen(middle)}L${tip}`,
      knob: dotAt(tip, 6),
      dragged: (from, to) =>
        this.moved(add(origin, axis(index), this.along(axis(index), to) - this.along(axis(index), from))),
      nudged: (steps) => this.moved(add(origin, axis(index), 10 * steps * this.grain)),
    };
  }

  /** In the plane of two axes that most faces the eye. */
  private freeMove(amounts: number[]): Handle {
    const [, ray] = this.lens.rayAt(...this.seen(this.centre));
    const facing = [0, 1, 2].map((i) => Math.abs(dot(unit(this.way(axis(i))), ray)));
    const normal = this.outline.copy.isFlat ? 2 : facing.indexOf(Math.max(...facing));
    const [u, v] = [axis((normal + 1) % 3), axis((normal + 2) % 3)];
    return {
      label: "Move freely",
      axis: 3,
      line: "",
      knob: dotAt(this.seen(this.changed(this.centre, amounts)), 7),
      dragged: (from, to) => {
        const [a, b] = [this.within(u, v, from), this.within(u, v, to)];
        return a && b ? this.moved(add(add(origin, u, b[0] - a[0]), v, b[1] - a[1])) : this.start;
      },
      nudged: (steps) => this.moved(add(origin, u, 10 * steps * this.grain)),
    };
  }

  /** Each ring changes one of the three angles, so it is turned by those that come after it. */
  private ring(index: number, amounts: number[]): Handle {
    const later = [0, 1, 2].filter((i) => i > index);
    const frame = (angles: number[]): Point[] => [1, 2].map((step) => turned(axis((index + step) % 3), angles, later));
    const [u, v] = frame(amounts);
    const radius = this.armLength * this.pixel;
    const at = (angle: number): Pixel =>
      this.seen(add(add(this.centre, u, radius * Math.cos(angle)), v, radius * Math.sin(angle)));
    const by = (degrees: number): number[] => this.start.map((x, i) => (i === index ? Math.round(x + degrees) : x));
    const [firstU, firstV] = frame(this.start);
    return {
      label: `Turn about ${"XYZ"[index]}`,
      axis: index,
      line: `M${Array.from({ length: 49 }, (_, i) => at((i * Math.PI) / 24)).join("L")}`,
      knob: dotAt(at(Math.PI / 4 + (amounts[index] * Math.PI) / 180), 6),
      dragged: (from, to) => {
        const [a, b] = [this.within(firstU, firstV, from), this.within(firstU, firstV, to)];
        return by(
          a && b
            ? (Math.atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]) * 180) / Math.PI
            : to[0] - from[0] + from[1] - to[1],
        );
      },
      nudged: (steps) => by(5 * steps),
    };
  }

  private sized(index: number | undefined, factor: number): number[] {
    return this.start.map((_, i) => (i === (index ?? i) ? clamp(factor, sizeRange[0], sizeRange[1]) : 1));
  }

  private stretch(index: number, amounts: number[]): Handle {
    const direction = turned(axis(index), this.placement.start.turn);
    const length = this.armLength * this.pixel;
    const tip = this.seen(add(this.centre, direction, length * amounts[index]));
    return {
      label: `Resize along ${"XYZ"[index]}`,
      axis: index,
      line: `M${this.seen(this.centre)}L${tip}`,
      knob: squareAt(tip, 5),
      dragged: (from, to) => this.sized(index, 1 + (this.along(direction, to) - this.along(direction, from)) / length),
      nudged: (steps) => this.sized(index, 1.1 ** steps),
    };
  }

  private evenSize(amounts: number[]): Handle {
    const middle = this.seen(this.centre);
    const reach = 0.8 * this.armLength * (amounts[0] === amounts[1] && amounts[1] === amounts[2] ? amounts[0] : 1);
    const tip: Pixel = [middle[0] - reach, middle[1] - reach];
    return {
      label: "Resize evenly",
      axis: 3,
      line: `M${middle}L${tip}`,
      knob: squareAt(tip, 6),
      dragged: (from, to) => this.sized(undefined, gap(to, middle) / Math.max(gap(from, middle), 20)),
      nudged: (steps) => this.sized(undefined, 1.1 ** steps),
    };
  }
}

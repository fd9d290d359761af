import type { Copy, Point } from "../../compiler/inspection.ts";
import { type Lens, placed } from "./space.ts";

/** The lines where a shape's surface turns away from the eye. */
export class Outline {
  readonly points: Point[] = [];
  private readonly triangles: number[][] = [];

  constructor(readonly copy: Copy) {
    const numbers = new Map<string, number>();
    const numberAt = (at: number): number => {
      const point = copy.corners.slice(at, at + 3) as Point;
      const number = numbers.get(`${point}`) ?? this.points.push(point) - 1;
      numbers.set(`${point}`, number);
      return number;
    };
    for (let at = 0; at < copy.corners.length; at += 9) this.triangles.push([at, at + 3, at + 6].map(numberAt));
  }

  /** As the data of an SVG path, after a change in the shape's own space. */
  pathFor(lens: Lens, changed: (p: Point) => Point): string {
    const seen = this.points
      .map((point) => placed(this.copy.toWorld, changed(point)))
      .map((p) => (lens.pixelAt(p) > 0 ? lens.project(p) : undefined));
    const count = seen.length;
    // The edges of the triangles that face one way, less those that two of them share.
    const edges = new Set<number>();
    for (const corners of this.triangles) {
      const [a, b, c] = corners.map((corner) => seen[corner]);
      if (!a || !b || !c || (b[0] - a[0]) * (c[1] - a[1]) >= (b[1] - a[1]) * (c[0] - a[0])) continue;
      for (const [i, from] of corners.entries()) {
        const to = corners[(i + 1) % 3];
        if (!edges.delete(to * count + from)) edges.add(from * count + to);
      }
    }
    const at = (corner: number): string => `${seen[corner]?.map((x) => x.toFixed(1))}`;
    return [...edges].map((edge) => `M${at(Math.floor(edge / count))}L${at(edge % count)}`).join("");
  }
}

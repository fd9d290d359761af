import type { Glue } from "sdfc-core";
import type * as declared from "../compiler/types.ts";
import { faultOf } from "./fault.ts";
import { componentsOf } from "./params.ts";

type Point = declared.Point;

const unloader = new FinalizationRegistry<() => void>((unload) => unload());

function check(p: ArrayLike<number>): void {
  if (Number.isFinite(p[0] + p[1] + p[2])) return;
  throw new TypeError(`a point is three numbers, not ${Array.isArray(p) ? `[${p.join(", ")}]` : JSON.stringify(p)}`);
}

/** A solid in the WebAssembly's memory, which lasts as long as this does. */
export class Scene implements declared.Scene {
  readonly params: declared.Param[];
  readonly diagnostics: declared.Diagnostic[];
  private readonly values: number[][];
  private hasSetParams = false;

  constructor(
    private readonly glue: Glue,
    private readonly address: number,
    private readonly solid: Pick<declared.Result, "ok" | "params" | "diagnostics">,
    readonly object: declared.Result,
  ) {
    this.params = solid.params;
    this.diagnostics = object.ok ? object.diagnostics : solid.diagnostics;
    this.values = solid.params.map(({ value }) => value);
    unloader.register(this, glue._sdfcUnload.bind(null, address));
  }

  field(p: ArrayLike<number>, moment?: declared.Moment): number {
    this.prepare(p, moment);
    return this.glue._sdfcField(this.address, p[0], p[1], p[2]);
  }

  closest(p: ArrayLike<number>, moment?: declared.Moment): declared.SurfacePoint | null {
    this.prepare(p, moment);
    return this.surfacePointAt(this.glue._sdfcClosest(this.address, p[0], p[1], p[2]));
  }

  raycast(from: ArrayLike<number>, way: ArrayLike<number>, moment?: declared.Moment): declared.SurfacePoint | null {
    check(way);
    this.prepare(from, moment);
    return this.surfacePointAt(this.glue._sdfcRaycast(this.address, from[0], from[1], from[2], way[0], way[1], way[2]));
  }

  bounds(moment?: declared.Moment): { min: Point; max: Point } {
    this.moveTo(moment);
    const at = this.glue._sdfcBounds(this.address);
    return { min: this.pointAt(at), max: this.pointAt(at + 24) };
  }

  private prepare(p: ArrayLike<number>, moment?: declared.Moment): void {
    if (!this.solid.ok) throw faultOf(this.solid.diagnostics);
    check(p);
    this.moveTo(moment);
  }

  private moveTo({ time = 0, params }: declared.Moment = {}): void {
    if (!Number.isFinite(time)) throw new TypeError(`time is a number of seconds, not ${time}`);
    this.glue._sdfcSetTime(this.address, time);
    if (!params && !this.hasSetParams) return;
    componentsOf(this.params, params ?? {}).forEach((value, i) => {
      if (value.every((number, part) => number === this.values[i][part])) return;
      this.values[i] = value;
      const [x, y = 0, z = 0, w = 0] = value;
      this.glue._sdfcSetParam(this.address, i, x, y, z, w);
    });
    this.hasSetParams = params !== undefined;
  }

  private pointAt(address: number): Point {
    const numbers = this.glue.HEAPF64;
    const at = address >>> 3;
    return [numbers[at], numbers[at + 1], numbers[at + 2]];
  }

  private surfacePointAt(address: number): declared.SurfacePoint | null {
    if (address === 0) return null;
    const distance = this.glue.HEAPF64[(address >>> 3) + 6];
    return { point: this.pointAt(address), normal: this.pointAt(address + 24), distance };
  }
}

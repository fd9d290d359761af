import { make } from "../../viewer/dom.ts";
import type { Drawable } from "../../viewer/drawable.ts";
import { type Frame, finished, Renderer, tilesOf } from "../../viewer/renderer.ts";

/** Small enough that no system takes the GPU for stuck. */
const tileSide = 256;

/** Draws a scene at any size, a tile at a time, apart from the picture on the page. */
export class Darkroom {
  readonly picture: HTMLCanvasElement;
  private readonly tile = make("canvas", { width: tileSide, height: tileSide });
  private readonly gl: WebGL2RenderingContext;
  private readonly paper: CanvasRenderingContext2D;
  private readonly renderer: Renderer;

  constructor(
    private readonly scene: Drawable,
    private readonly size: [number, number],
    alpha: boolean,
  ) {
    this.picture = make("canvas", { width: size[0], height: size[1] });
    const gl = this.tile.getContext("webgl2", { alpha, antialias: false, preserveDrawingBuffer: true });
    const paper = this.picture.getContext("2d");
    if (!gl || !paper) throw new Error("This browser has no room for a picture of that size.");
    const most = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (scene.buffers.some(({ tile }) => tile > 0 && Math.max(...size) > most * tile))
      throw new Error(`On this device, a picture with paths or bloom can be at most ${most} pixels long.`);
    [this.gl, this.paper] = [gl, paper];
    this.renderer = new Renderer(gl, scene);
  }

  prepare(): Promise<void> {
    return this.renderer.prepare();
  }

  /** `samples` counts paths, or a live picture's rays. `told` gets the share that is done, and may throw. */
  async draw(
    moment: Omit<Frame, "size" | "framesAtRest">,
    samples: number,
    told: (share: number) => void,
  ): Promise<void> {
    const { gl, renderer, size, paper } = this;
    const frame = { ...moment, size, framesAtRest: 0 };
    const paths = this.scene.tracesPaths ? samples : 1;
    const rays = !this.scene.tracesPaths && renderer.reads("framesAtRest") ? samples : 1;
    const tiles = tilesOf(size, tileSide);
    for (let path = 0; path < paths; path++)
      for (const share of renderer.drawBuffers(frame, 2 * tileSide)) {
        await finished(gl);
        told(this.scene.tracesPaths ? (path + share) / paths : 0);
      }
    paper.clearRect(0, 0, ...size);
    for (const [i, corner] of tiles.entries()) {
      for (let framesAtRest = 0; framesAtRest < rays; framesAtRest++)
        renderer.drawImage({ ...frame, framesAtRest }, corner, [tileSide, tileSide]);
      await finished(gl);
      paper.drawImage(this.tile, corner[0], size[1] - corner[1] - tileSide);
      told(this.scene.tracesPaths ? 1 : (i + 1) / tiles.length);
    }
    if (gl.isContextLost() || gl.getError() === gl.OUT_OF_MEMORY)
      throw new Error("The GPU gave up on this picture. Try a smaller one.");
  }

  close(): void {
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

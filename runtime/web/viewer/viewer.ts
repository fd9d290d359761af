import { Controls } from "./controls.ts";
import { make } from "./dom.ts";
import type { Drawable } from "./drawable.ts";
import { Keyboard } from "./keyboard.ts";
import { Orbit } from "./orbit.ts";
import { type Frame, finished, Renderer } from "./renderer.ts";
import type { Settings, Turn } from "./settings.ts";
import { Sound } from "./sound.ts";
import { Timeline } from "./timeline.ts";

const mostPaths = 20_000;
/** A canvas of bytes can blend no more. */
const mostLiveFrames = 16;
/** In milliseconds: what a moving frame aims at, and what a system lets a frame take before it resets the GPU. */
const movingFrame = 30;
const longestFrame = 1500;

function passesOf({ output, buffers, textures, images, channels }: Drawable): string {
  return JSON.stringify([output, buffers, textures, images, channels]);
}

/** A scene whose shaders the driver has compiled. */
export interface Prepared {
  scene: Drawable;
  renderer: Renderer;
}

/** The picture, its clock and its controls. Its owner places `canvas`, `bar` and `controls.element`. */
export class Viewer {
  readonly bar = make("div", { className: "bar" });
  readonly controls: Controls;
  private readonly orbit: Orbit;
  private readonly keyboard: Keyboard;
  readonly sound: Sound;
  private readonly gl: WebGL2RenderingContext | null;
  private readonly paths = make("span", { className: "paths" });
  private readonly timeline = new Timeline(() => this.touch());

  private shown?: Prepared & { mostFrames: number };
  private wanted?: Drawable;
  private isResting = false;
  private isStale = true;
  private isDrawing = false;
  /** Frames since the last change that have all the pixels that they will get. */
  private restFrames = 0;
  private restScale = 1;
  /** Milliseconds for each pixel. It starts high, so that a heavy scene's first frame is small. */
  private pixelCost = 1e-3;
  private lastTick = 0;
  private lastChange = 0;

  constructor(
    say: (text: string) => void,
    private readonly settingsChanged: () => void,
    readonly canvas: HTMLCanvasElement = make("canvas"),
  ) {
    canvas.tabIndex = 0;
    canvas.role = "application";
    canvas.ariaLabel = "The scene. Drag or use the arrow keys to turn it, + and - to zoom, and Home to reset.";
    this.gl = canvas.getContext("webgl2", { alpha: false, antialias: false, preserveDrawingBuffer: true });
    this.keyboard = new Keyboard(canvas, () => {
      this.isStale = true;
    });
    this.sound = new Sound(say, () => {
      this.timeline.time = 0;
      this.timeline.setPaused(false);
    });
    this.orbit = new Orbit(canvas, () => this.touch());
    this.controls = new Controls(() => this.touch(), say);
    this.bar.append(
      this.timeline.element,
      this.sound.element,
      this.paths,
      make("button", { onclick: () => this.orbit.reset() }, "Reset view"),
    );
    this.canvas.addEventListener("keydown", (event) => {
      if (event.key === " ") this.setPaused(!this.timeline.isPaused);
    });
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.shown = undefined;
      say("The browser has taken the GPU away. The picture goes on when it comes back.");
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      if (this.wanted) this.show(this.wanted).catch((error: Error) => say(error.message));
    });
    new ResizeObserver(() => {
      this.isStale = true;
    }).observe(this.canvas);
    requestAnimationFrame((now) => this.tick(now));
  }

  get settings(): Settings {
    const { isPaused, time, loop } = this.timeline;
    return {
      params: this.controls.moved,
      camera: this.orbit.turn,
      time: isPaused ? time : undefined,
      loop,
      mouse: this.orbit.mouse,
    };
  }

  set settings({ params, camera, time, loop, mouse }: Settings) {
    this.controls.moved = params;
    this.controls.refresh();
    this.orbit.turn = camera;
    this.orbit.mouse = mouse;
    this.timeline.set(time, loop);
    this.redraw();
  }

  get isPlaying(): boolean {
    return this.timeline.isPlaying;
  }

  /** All of a frame's inputs that do not depend on the shader. */
  get moment(): Pick<Frame, "time" | "camera" | "mouse" | "sound" | "keyboard"> {
    return {
      time: this.now,
      camera: this.orbit.turn,
      mouse: this.orbit.mouse,
      sound: this.sound.texels,
      keyboard: this.keyboard.texels,
    };
  }

  get hasPicture(): boolean {
    return this.shown !== undefined;
  }

  get now(): number {
    return this.timeline.time;
  }

  /** The last picture stays until this one is ready, and also if it fails, which throws. */
  async show(scene: Drawable): Promise<void> {
    this.wanted = scene;
    // A driver can take seconds, and the camera may be turned meanwhile.
    if (!this.shown) this.fitOrbit(scene);
    const { shown } = this;
    const isSame = shown && passesOf(scene) === passesOf(shown.scene);
    const prepared = isSame ? { scene, renderer: shown.renderer } : await this.prepare(scene);
    if (scene !== this.wanted) return prepared.renderer.dispose();
    this.controls.declare(scene.params);
    // The same picture keeps the paths that it has.
    if (isSame && JSON.stringify(shown.scene.params) === JSON.stringify(scene.params) && this.controls.moved.size === 0)
      shown.scene = scene;
    else this.present(prepared);
  }

  async prepare(scene: Drawable): Promise<Prepared> {
    if (!this.gl) throw new Error("This browser offers no WebGL 2.");
    const renderer = new Renderer(this.gl, scene);
    try {
      await renderer.prepare();
    } catch (error) {
      renderer.dispose();
      throw error;
    }
    return { scene, renderer };
  }

  /** Draws that from now on, and leaves the controls as they are. */
  present({ scene, renderer }: Prepared): void {
    if (renderer !== this.shown?.renderer) {
      this.shown?.renderer.dispose();
      this.pixelCost = Math.max(this.pixelCost, 1e-4);
    }
    const mostFrames = scene.tracesPaths ? mostPaths : renderer.reads("framesAtRest") ? mostLiveFrames : 1;
    this.wanted = scene;
    this.shown = { scene, renderer, mostFrames };
    this.fitOrbit(scene);
    this.orbit.keepsMouse = renderer.reads("iMouse");
    this.keyboard.wanted = scene.keys;
    const hears = scene.channels.some(({ kind }) => kind === "sound");
    this.sound.element.hidden = !hears;
    if (!hears) this.sound.close();
    this.timeline.element.hidden = !renderer.reads("iTime") && !hears;
    this.redraw();
  }

  /** Shows nothing, until the next scene. */
  clear(): void {
    this.shown?.renderer.dispose();
    this.shown = this.wanted = undefined;
    this.controls.declare([]);
    this.timeline.element.hidden = true;
    this.paths.textContent = "";
    this.gl?.bindFramebuffer(this.gl.FRAMEBUFFER, null);
    this.gl?.clear(this.gl.COLOR_BUFFER_BIT);
  }

  redraw(): void {
    this.isStale = true;
    this.canvas.ariaBusy = "true";
  }

  turnTo(camera: Turn): void {
    if (`${camera}` === `${this.orbit.turn}`) return;
    this.orbit.turn = camera;
    this.redraw();
  }

  setPaused(isPaused: boolean): void {
    if (isPaused !== this.timeline.isPaused && !this.timeline.element.hidden) this.timeline.setPaused(isPaused);
  }

  /** Leaves the GPU to other work. */
  async whileResting<T>(work: () => Promise<T>): Promise<T> {
    this.isResting = true;
    try {
      return await work();
    } finally {
      this.isResting = false;
    }
  }

  private fitOrbit({ orbits, cameraPitch, lowestPitch }: Drawable): void {
    Object.assign(this.orbit, { followsDrags: orbits, ownPitch: cameraPitch, lowestPitch });
  }

  /** A PNG at the canvas's full size, with the paths so far. */
  picture(): Promise<Blob> {
    if (this.restFrames === 0) this.draw(this.scaleFor(longestFrame));
    return new Promise((resolve, reject) =>
      this.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("There is no picture to save.")))),
    );
  }

  private touch(): void {
    this.isStale = true;
    this.settingsChanged();
  }

  private scaleFor(milliseconds: number): number {
    const pixels = this.canvas.clientWidth * this.canvas.clientHeight * devicePixelRatio ** 2;
    // In few sizes, since each new one empties the buffers.
    const quarters = Math.floor(2 * Math.log2(milliseconds / (this.pixelCost * pixels)));
    return 2 ** (Math.min(Math.max(quarters, -14), 0) / 4);
  }

  /** While things move the resolution follows the frame rate. At rest it is full, and each frame adds a ray or a path. */
  private tick(now: number): void {
    requestAnimationFrame((next) => this.tick(next));
    const isPlaying = this.isPlaying && this.shown !== undefined && !this.isResting;
    if (isPlaying) this.timeline.advance(Math.min(now - this.lastTick, 500) / 1000);
    this.sound.follow(this.now, isPlaying);
    this.lastTick = now;
    if (!this.shown || this.isDrawing || this.isResting) return;
    if (this.isStale || isPlaying) {
      const scale = this.scaleFor(movingFrame);
      [this.isStale, this.restFrames, this.lastChange] = [false, +(scale === 1), now];
      this.drawTimed(scale);
    } else if (this.restFrames < this.shown.mostFrames && now > this.lastChange + 150) {
      this.drawTimed(this.restFrames++ === 0 ? this.scaleFor(longestFrame) : this.restScale);
    }
    const framesWanted = this.shown.scene.tracesPaths || isPlaying ? 1 : this.shown.mostFrames;
    this.canvas.ariaBusy = `${this.isDrawing || this.restFrames < framesWanted}`;
  }

  private async drawTimed(scale: number): Promise<void> {
    const start = performance.now();
    if (this.restFrames === 1) this.restScale = scale;
    this.isDrawing = true;
    this.draw(scale);
    if (this.gl) await finished(this.gl);
    this.isDrawing = false;
    // A browser may report a quick frame only at its next refresh.
    const elapsed = performance.now() - start;
    const cost = elapsed / (this.canvas.width * this.canvas.height);
    this.pixelCost = elapsed < 20 ? Math.min(cost, 0.9 * this.pixelCost) : Math.sqrt(cost * this.pixelCost);
    // A driver may finish compiling in the first frame, so a rest that was cut down for that is drawn again.
    if (this.restFrames === 1) {
      this.pixelCost = Math.min(this.pixelCost, cost);
      if (this.scaleFor(longestFrame) > scale) this.restFrames = 0;
    }
    this.paths.textContent =
      this.restFrames > 1 && this.shown?.scene.tracesPaths ? `${this.restFrames} paths a pixel` : "";
  }

  private draw(scale: number): void {
    if (!this.shown) return;
    const { canvas, controls } = this;
    const pixels = (side: number): number => Math.max(Math.round(side * devicePixelRatio * scale), 1);
    const [width, height] = [pixels(canvas.clientWidth), pixels(canvas.clientHeight)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.shown.renderer.draw({
      size: [width, height],
      ...this.moment,
      uniforms: this.shown.scene.params.map((param) => [param.shaderName, controls.valueOf(param)]),
      framesAtRest: this.shown.scene.tracesPaths ? 0 : Math.max(this.restFrames - 1, 0),
    });
  }
}

import { Controls } from "./controls.ts";
import { make } from "./dom.ts";
import type { Drawable } from "./drawable.ts";
import { Keyboard } from "./keyboard.ts";
import { Orbit } from "./orbit.ts";
import { finished, Renderer } from "./renderer.ts";
import type { Settings } from "./settings.ts";
import { Sound } from "./sound.ts";

const mostPaths = 20_000;
/** A canvas of bytes can blend no more. */
const mostLiveFrames = 16;
/** In milliseconds: what a moving frame aims at, and what a system lets a frame take before it resets the GPU. */
const movingFrame = 30;
const longestFrame = 1500;

function passesOf({ output, buffers, textures, images, channels }: Drawable): string {
  return JSON.stringify([output, buffers, textures, images, channels]);
}

/** The picture, its clock and its controls. Its owner places `canvas`, `bar` and `controls.element`. */
export class Viewer {
  readonly bar = make("div", { className: "bar" });
  readonly controls: Controls;
  private readonly orbit: Orbit;
  private readonly keyboard: Keyboard;
  private readonly sound: Sound;
  private readonly gl: WebGL2RenderingContext | null;
  private readonly pause = make("button", { onclick: () => this.setPaused(!this.isPaused) });
  private readonly scrubber = make("input", { type: "range", step: "0.01", ariaLabel: "Time", autocomplete: "off" });
  private readonly clock = make("span", { className: "clock" });
  private readonly paths = make("span", { className: "paths" });
  private readonly timeline = make(
    "div",
    { className: "timeline", hidden: true },
    this.pause,
    this.scrubber,
    this.clock,
  );

  private shown?: { scene: Drawable; renderer: Renderer; mostFrames: number };
  private wanted?: Drawable;
  private time = 0;
  private isPaused = false;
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
      this.time = 0;
      this.setPaused(false);
    });
    this.orbit = new Orbit(canvas, () => this.touch());
    this.controls = new Controls(() => this.touch(), say);
    this.bar.append(
      this.timeline,
      this.sound.element,
      this.paths,
      make("button", { onclick: () => this.orbit.reset() }, "Reset view"),
    );
    this.scrubber.oninput = () => {
      this.time = this.scrubber.valueAsNumber;
      this.setPaused(true);
    };
    this.scrubber.onchange = () => this.showTime(true);
    this.canvas.addEventListener("keydown", (event) => {
      if (event.key === " ") this.setPaused(!this.isPaused);
    });
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.shown = undefined;
      this.isPaused = true;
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
    return { params: this.controls.moved, camera: this.orbit.turn, time: this.isPaused ? this.time : undefined };
  }

  set settings({ params, camera, time }: Settings) {
    this.controls.moved = params;
    this.controls.refresh();
    this.orbit.turn = camera;
    this.time = time ?? 0;
    this.isPaused = time !== undefined;
    this.isStale = true;
    this.showTime(true);
  }

  get hasPicture(): boolean {
    return this.shown !== undefined;
  }

  get now(): number {
    return this.time;
  }

  /** The last picture stays until this one is ready, and also if it fails, which throws. */
  async show(scene: Drawable): Promise<void> {
    if (!this.gl) throw new Error("This browser offers no WebGL 2.");
    this.wanted = scene;
    // A driver can take seconds, and the camera may be turned meanwhile.
    if (!this.shown) this.orbit.ownPitch = scene.cameraPitch;
    let renderer = this.shown?.renderer;
    if (!renderer || !this.shown || passesOf(scene) !== passesOf(this.shown.scene)) {
      renderer = new Renderer(this.gl, scene);
      try {
        await renderer.prepare();
      } catch (error) {
        renderer.dispose();
        throw error;
      }
      if (scene !== this.wanted) return renderer.dispose();
      this.shown?.renderer.dispose();
      this.pixelCost = Math.max(this.pixelCost, 1e-4);
    }
    const mostFrames = scene.tracesPaths ? mostPaths : renderer.reads("framesAtRest") ? mostLiveFrames : 1;
    this.shown = { scene, renderer, mostFrames };
    this.orbit.followsDrags = scene.orbits;
    this.controls.declare(scene.params);
    this.orbit.ownPitch = scene.cameraPitch;
    this.keyboard.wanted = scene.keys;
    const hears = scene.channels.some(({ kind }) => kind === "sound");
    this.sound.element.hidden = !hears;
    if (!hears) this.sound.close();
    this.timeline.hidden = !renderer.reads("iTime") && !hears;
    this.isStale = true;
    this.canvas.ariaBusy = "true";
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

  private setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.showTime(false);
    this.touch();
  }

  /** The scrubber grows to hold the time, but not while it is dragged. */
  private showTime(mayGrow: boolean): void {
    if (mayGrow) this.scrubber.max = `${10 * (Math.floor(this.time / 10) + 1)}`;
    this.scrubber.valueAsNumber = this.time;
    this.clock.textContent = `${this.time.toFixed(1)} s`;
    const label = this.isPaused ? "Play" : "Pause";
    if (this.pause.textContent !== label) this.pause.textContent = label;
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
    const isPlaying = !this.isPaused && !this.timeline.hidden;
    if (isPlaying) {
      this.time += Math.min(now - this.lastTick, 500) / 1000;
      this.showTime(true);
    }
    this.sound.follow(this.time, isPlaying);
    this.lastTick = now;
    if (!this.shown || this.isDrawing) return;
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
      time: this.time,
      camera: this.orbit.turn,
      mouse: this.orbit.mouse,
      sound: this.sound.texels,
      keyboard: this.keyboard.texels,
      uniforms: this.shown.scene.params.map((param) => [param.shaderName, controls.valueOf(param)]),
      framesAtRest: this.shown.scene.tracesPaths ? 0 : Math.max(this.restFrames - 1, 0),
    });
  }
}

import { make } from "./dom.ts";

/** The clock, and its controls. */
export class Timeline {
  time = 0;
  isPaused = false;
  /** After so many seconds the time starts again. */
  loop?: number;
  readonly element: HTMLElement;
  private readonly pause = make("button", { onclick: () => this.setPaused(!this.isPaused) });
  private readonly scrubber = make("input", { type: "range", step: "0.01", ariaLabel: "Time", autocomplete: "off" });
  private readonly clock = make("span", { className: "clock" });
  private readonly length = make("input", {
    type: "number",
    min: "0",
    step: "any",
    placeholder: "off",
    ariaLabel: "Loop after seconds",
    autocomplete: "off",
  });

  constructor(private readonly changed: () => void) {
    const loop = make("label", { className: "loop", title: "Start again after so many seconds" }, "Loop", this.length);
    this.element = make("div", { className: "timeline", hidden: true }, this.pause, this.scrubber, this.clock, loop);
    this.scrubber.oninput = () => {
      this.time = this.scrubber.valueAsNumber;
      this.setPaused(true);
    };
    this.scrubber.onchange = () => this.show(true);
    this.length.onchange = () => {
      this.loop = this.length.valueAsNumber > 0 ? this.length.valueAsNumber : undefined;
      this.advance(0);
      changed();
    };
  }

  get isPlaying(): boolean {
    return !this.isPaused && !this.element.hidden;
  }

  /** Without a time, it plays from the start. */
  set(time?: number, loop?: number): void {
    [this.time, this.isPaused, this.loop] = [time ?? 0, time !== undefined, loop];
    this.length.value = `${loop ?? ""}`;
    this.show(true);
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    this.show(false);
    this.changed();
  }

  advance(seconds: number): void {
    this.time = (this.time + seconds) % (this.loop ?? Infinity);
    this.show(true);
  }

  /** Without a loop, the scrubber grows to hold the time, but not while it is dragged. */
  private show(mayGrow: boolean): void {
    if (mayGrow) this.scrubber.max = `${this.loop ?? 10 * (Math.floor(this.time / 10) + 1)}`;
    this.scrubber.valueAsNumber = this.time;
    this.clock.textContent = `${this.time.toFixed(1)} s`;
    const label = this.isPaused ? "Play" : "Pause";
    if (this.pause.textContent !== label) this.pause.textContent = label;
  }
}

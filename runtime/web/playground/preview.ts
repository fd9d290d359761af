import type { Diagnostic, Options } from "../compiler/types.ts";
import { find, make } from "../viewer/dom.ts";
import type { Drawable } from "../viewer/drawable.ts";
import type { Viewer } from "../viewer/viewer.ts";
import { Remote, Stopped } from "./remote.ts";

/** In milliseconds. A compile that has run this long gives way to a newer text. */
const patience = 400;

/** Keeps the picture up with the text. Under an error, the last good one stays. */
export class Preview {
  private readonly compiler = new Remote();
  private next?: [string, Options];
  private isRunning = false;
  private started = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly listener: { busyChanged(): void; drawn(scene: Drawable): void; goTo(place: Diagnostic): void },
  ) {}

  get isBusy(): boolean {
    return this.isRunning;
  }

  async show(text: string, options: Options): Promise<void> {
    this.next = [text, options];
    if (this.isRunning) {
      const started = this.started;
      setTimeout(() => this.started === started && this.compiler.stop(), started + patience - performance.now());
      return;
    }
    this.setRunning(true);
    for (let job = this.takeNext(); job; job = this.takeNext()) {
      this.started = performance.now();
      await this.run(...job);
    }
    this.setRunning(false);
  }

  stop(): void {
    this.next = undefined;
    if (this.compiler.isBusy) this.report([], "Stopped. Any edit compiles it again.");
    this.compiler.stop();
  }

  private takeNext(): [string, Options] | undefined {
    const job = this.next;
    this.next = undefined;
    return job;
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.listener.busyChanged();
  }

  private async run(text: string, options: Options): Promise<void> {
    try {
      const scene = await this.compiler.call("compile", text, { ...options, forViewer: true });
      if (scene.ok) {
        await this.viewer.show(scene);
        this.listener.drawn(scene);
      }
      this.report(scene.diagnostics);
    } catch (error) {
      if (!(error instanceof Stopped)) this.report([], (error as Error).message);
    }
  }

  private report(diagnostics: Diagnostic[], failure?: string): void {
    const entries = diagnostics.map((problem) =>
      make(
        "button",
        { className: problem.severity, onclick: () => this.listener.goTo(problem) },
        problem.text.trimEnd(),
      ),
    );
    if (diagnostics.some(({ message }) => message.includes("cannot read")))
      entries.push(make("button", {}, "A scene in the playground is one file. The `sdfc` command reads others."));
    if (failure) entries.push(make("button", { className: "error" }, failure));
    find("problems").replaceChildren(...entries);
    find("stale").hidden = !entries.some(({ className }) => className === "error") || !this.viewer.hasPicture;
  }
}

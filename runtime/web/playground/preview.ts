import type { Diagnostic } from "../compiler/types.ts";
import { find, make } from "../viewer/dom.ts";
import type { Drawable } from "../viewer/drawable.ts";
import type { Viewer } from "../viewer/viewer.ts";
import type { Store } from "./document/store.ts";
import { compilesAlike, optionsOf, type Work } from "./document/work.ts";
import { runJob } from "./notices.ts";
import { Remote, Stopped } from "./remote.ts";

/** In milliseconds. A compile that has run this long gives way to a newer text. */
const patience = 400;

export function requireOk(result: Drawable): Drawable {
  const error = result.diagnostics.find(({ severity }) => severity === "error");
  if (!result.ok) throw new Error(`Nothing was done, because the scene has an error: ${error?.message}`);
  return result;
}

/** Keeps the picture up with the document. Under an error, the last good one stays. */
export class Preview {
  private readonly compiler = new Remote();
  private readonly listeners: ((scene: Drawable) => void)[] = [];
  /** The last document that was compiled, or given up on. */
  private done?: { work: Work; scene?: Drawable };
  private running?: Promise<void>;
  private compiling?: Work;
  private started = 0;
  private holds = 0;

  constructor(
    private readonly store: Store,
    private readonly viewer: Viewer,
    private readonly goTo: (place: Diagnostic) => void,
  ) {
    store.listen((_, cause) => {
      if (cause === "open") {
        this.done = undefined;
        this.compiler.stop();
        viewer.clear();
        this.report([]);
      }
      this.update();
    });
  }

  /** Whether the picture shows the document as it is. */
  get isFresh(): boolean {
    return this.isDone && this.done?.scene?.ok === true;
  }

  /** Called each time that becomes so. */
  whenFresh(listener: (scene: Drawable) => void): void {
    this.listeners.push(listener);
  }

  /** The compiler's result for the document as it is. */
  async result(): Promise<Drawable> {
    while (this.running) await this.running;
    if (this.isDone && this.done?.scene) return this.done.scene;
    return this.compiler.call("compile", this.store.work.text, { ...optionsOf(this.store.work), forViewer: true });
  }

  /** While a drag moves the picture by itself, nothing is compiled. Gives what ends that. */
  hold(): () => void {
    this.holds++;
    return () => {
      this.holds--;
      this.done = undefined;
      this.update();
    };
  }

  private get isDone(): boolean {
    return this.holds === 0 && this.done !== undefined && compilesAlike(this.done.work, this.store.work);
  }

  private update(): void {
    if (this.isDone || this.holds > 0) return;
    if (this.running) {
      const { started } = this;
      const giveWay = (): unknown =>
        this.started === started &&
        this.compiling &&
        !compilesAlike(this.compiling, this.store.work) &&
        this.compiler.stop();
      setTimeout(giveWay, started + patience - performance.now());
      return;
    }
    this.running = runJob("Compiling…", async ({ signal }) => {
      signal.onabort = () => this.compiler.stop();
      while (!this.isDone && this.holds === 0 && !signal.aborted) await this.run(this.store.work);
      if (signal.aborted && !this.isDone) {
        this.done = { work: this.store.work };
        this.report([], "Stopped. Any edit compiles it again.");
      }
      this.running = undefined;
    });
  }

  private async run(work: Work): Promise<void> {
    [this.compiling, this.started] = [work, performance.now()];
    try {
      const scene = await this.compiler.call("compile", work.text, { ...optionsOf(work), forViewer: true });
      if (this.holds > 0) return;
      if (scene.ok) await this.viewer.show(scene);
      this.done = { work, scene };
      this.report(scene.diagnostics);
      if (this.isFresh) for (const listener of this.listeners) listener(scene);
    } catch (error) {
      if (error instanceof Stopped) return;
      this.done = { work };
      this.report([], (error as Error).message);
    }
  }

  private report(diagnostics: Diagnostic[], failure?: string): void {
    const entries = diagnostics.map((problem) =>
      make("button", { className: problem.severity, onclick: () => this.goTo(problem) }, problem.text.trimEnd()),
    );
    if (diagnostics.some(({ message }) => message.includes("No such file")))
      entries.push(
        make(
          "button",
          { onclick: () => find("add-files").click() },
          "Drop that file on the page, or press here to add it.",
        ),
      );
    if (failure) entries.push(make("button", { className: "error" }, failure));
    find("problems").replaceChildren(...entries);
    find("stale").hidden = !entries.some(({ className }) => className === "error") || !this.viewer.hasPicture;
  }
}

// What people take away. Each is made anew from the document as it is.
import type { CompileOptions } from "../../compiler/core.ts";
import type { Target } from "../../compiler/types.ts";
import { copy } from "../../viewer/clipboard.ts";
import { download, find } from "../../viewer/dom.ts";
import type { Drawable } from "../../viewer/drawable.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { workToLink } from "../document/link.ts";
import type { Store } from "../document/store.ts";
import { optionsOf, stemOf } from "../document/work.ts";
import { type Job, runJob, say, warn } from "../notices.ts";
import { showSteps } from "../panels/posting.ts";
import { type Preview, requireOk } from "../preview.ts";
import { Remote, Stopped } from "../remote.ts";

export class Products {
  private readonly compiler = new Remote();
  /** It has a worker of its own, since it may take minutes. */
  private readonly mesher = new Remote();

  constructor(
    private readonly store: Store,
    private readonly preview: Preview,
    private readonly viewer: Viewer,
  ) {}

  compile(options: CompileOptions): Promise<Drawable> {
    const { work } = this.store;
    return runJob("Compiling…", ({ signal }) => {
      signal.onabort = () => this.compiler.stop();
      return this.compiler.call("compile", work.text, { ...optionsOf(work), ...options });
    });
  }

  /** With the camera where it has been turned to. */
  shader(target: Target): Promise<Drawable> {
    const { render, settings } = this.store.work;
    // One tab cannot trace paths.
    return this.compile({ target, render: target === "shadertoy" ? "live" : render, turn: settings.camera });
  }

  /** What fits one tab, and needs no channel, goes straight to the clipboard. The rest gets its steps. */
  async copyForShadertoy(): Promise<void> {
    const text = async (): Promise<string> => {
      const { buffers, channels, images, tracesPaths } = requireOk(await this.preview.result());
      const single = requireOk(await this.shader("shadertoy"));
      const tabs = buffers.length > 0 || images.length > 0 ? await this.shader("tabs") : undefined;
      if (tabs && tabs.tabs.length > 1) showSteps(tabs, tracesPaths ? undefined : single);
      else if (channels.some(({ kind }) => kind !== "none")) showSteps(single);
      else return single.output;
      throw new Stopped();
    };
    if (await copy(text())) say("Copied. At shadertoy.com/new, paste it over all of the code, and press Alt+Enter.");
  }

  async share(): Promise<void> {
    const made = workToLink(this.store.work);
    const isCopied = await copy(made.then(({ link }) => `${location.href.split("#")[0]}#${link}`));
    const { leftOut } = await made;
    if (leftOut.length > 0)
      warn(`The link leaves out ${leftOut.join(", ")}, for want of room. To pass on everything, download the project.`);
    if (isCopied) say("Copied a link that holds this scene and its settings.");
  }

  async save(ending: string): Promise<void> {
    const { work } = this.store;
    const name = `${stemOf(work)}.${ending}`;
    if (ending === "sdf") download(name, new Blob([work.text]));
    else if (ending === "zip") download(name, new Blob([(await import("../document/archive.ts")).workToZip(work)]));
    else if (ending === "html") download(name, new Blob([requireOk(await this.shader("html")).output]));
    else if (ending === "png" || ending === "mp4")
      (await import("./picturing.ts")).askAndSave(ending, this.store, this, this.viewer);
    else await runJob("Making the mesh…", (job) => this.saveMesh(name, job));
  }

  private async saveMesh(output: string, { signal, tell }: Job): Promise<void> {
    const { work } = this.store;
    signal.onabort = () => this.mesher.stop();
    this.mesher.progress = (task, share) => tell(`Mesh: ${task}…`, share);
    const bodies = output.endsWith(".3mf") && find<HTMLInputElement>("bodies").checked;
    const { bytes, report } = await this.mesher.call("mesh", work.text, optionsOf(work), {
      output,
      bodies,
      time: this.viewer.now,
      mouse: work.settings.mouse ?? [0.5, 0.5],
    });
    if (bytes) download(output, new Blob([bytes]));
    (bytes && !report.includes("warning:") ? say : warn)(report.trimEnd());
  }
}

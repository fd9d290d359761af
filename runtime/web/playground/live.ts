// A drag that runs at the frame rate. The numbers that it changes become params of a copy of the scene, which is compiled beforehand.
import type { Prepared, Viewer } from "../viewer/viewer.ts";
import type { Store } from "./document/store.ts";
import { optionsOf, type Work, withText } from "./document/work.ts";
import type { Preview } from "./preview.ts";
import { Remote } from "./remote.ts";

/** A file's text, in which `liveName(i)` stands for what changes. */
export interface Variant {
  file: string;
  text: string;
  /** For each name: its value as source text, and its range. */
  params: { start: string; low: number; high: number }[];
}

export interface Drag {
  /** The file's real text, and the params' values that show the same. */
  move(text: string, values: number[][]): void;
  end(): void;
}

export const liveName = (index: number): string => `sdfcLive${index}`;

export class LiveEdits {
  private readonly compiler = new Remote();
  private ready?: { key: string; base: Work; prepared: Promise<Prepared | undefined> };

  constructor(
    private readonly store: Store,
    private readonly preview: Preview,
    private readonly viewer: Viewer,
  ) {}

  /** Call it when a drag seems near. */
  prepare(variant: Variant): Promise<Prepared | undefined> {
    const { work } = this.store;
    const key = JSON.stringify([variant, work.text, work.view, work.render]);
    if (this.ready?.key !== key || this.ready.base.files !== work.files) {
      this.compiler.stop();
      this.ready?.prepared.then((old) => old?.renderer.dispose());
      this.ready = { key, base: work, prepared: this.compile(variant).catch(() => undefined) };
    }
    return this.ready.prepared;
  }

  /** It is one step of the history. Where a number decides the scene's structure, each change is compiled as usual. */
  begin(variant: Variant): Drag {
    const { store, viewer } = this;
    const gesture = {};
    let release: (() => void) | undefined = this.preview.hold();
    const letGo = (): void => {
      release?.();
      release = undefined;
    };
    this.prepare(variant).then((prepared) => {
      if (prepared && release) viewer.present(prepared);
      else prepared?.renderer.dispose();
      if (!prepared) letGo();
    });
    this.ready = undefined;
    return {
      move(text: string, values: number[][]): void {
        store.edit(withText(store.work, variant.file, text), gesture);
        for (const [i, value] of values.entries()) {
          viewer.controls.moved.set(liveName(i), value);
          if (value.some((x) => x < variant.params[i].low || x > variant.params[i].high)) letGo();
        }
        viewer.redraw();
      },
      end: letGo,
    };
  }

  private async compile({ file, text, params }: Variant): Promise<Prepared | undefined> {
    const heads = params.map(({ start, low, high }, i) => `param ${liveName(i)} = ${start} in [${low}, ${high}];`);
    const work = withText(this.store.work, file, heads.join("") + text);
    const scene = await this.compiler.call("compile", work.text, { ...optionsOf(work), forViewer: true });
    const isLive = params.every((_, i) => scene.params.some(({ name, live }) => live && name === liveName(i)));
    return scene.ok && isLive ? this.viewer.prepare(scene) : undefined;
  }
}

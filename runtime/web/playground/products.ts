// What people take away: shaders, and files.
import type { Options, Target } from "../compiler/types.ts";
import { download } from "../viewer/dom.ts";
import type { Drawable } from "../viewer/drawable.ts";
import type { Viewer } from "../viewer/viewer.ts";
import type { Remote } from "./remote.ts";
import type { Work } from "./work.ts";

/** It names files, here and in diagnostics. */
function stemOf({ name }: Work): string {
  return name.replace(/[^\p{L}\p{N}_ -]+/gu, "").trim() || "scene";
}

export function optionsOf(work: Work): Options {
  return { name: `${stemOf(work)}.sdf`, view: work.view, render: work.render };
}

export function requireOk(result: Drawable): Drawable {
  if (!result.ok) throw new Error(result.diagnostics.find(({ severity }) => severity === "error")?.message);
  return result;
}

export class Products {
  constructor(
    private readonly compiler: Remote,
    private readonly viewer: Viewer,
  ) {}

  shader(work: Work, target: Target): Promise<Drawable> {
    // One tab cannot trace paths.
    const render = target === "shadertoy" ? "live" : work.render;
    return this.compiler.call("compile", work.text, { ...this.withSliders(work), target, render });
  }

  /** Gives what the compiler said of it. */
  async save(work: Work, ending: string): Promise<string> {
    const name = `${stemOf(work)}.${ending}`;
    if (ending === "sdf") download(name, new Blob([work.text]));
    else if (ending === "png") download(name, await this.viewer.picture());
    else if (ending === "html") download(name, new Blob([requireOk(await this.shader(work, "html")).output]));
    else {
      const { bytes, report } = await this.compiler.call(
        "mesh",
        work.text,
        this.withSliders(work),
        name,
        this.viewer.now,
      );
      if (!bytes) throw new Error(report.trimEnd());
      download(name, new Blob([bytes]));
      return report.trimEnd();
    }
    return "";
  }

  private withSliders(work: Work): Options {
    const defines = this.viewer.controls.edits().map(([{ name, type }, value]) => {
      if (type === "boolean") return [name, `${value[0] !== 0}`];
      return [name, type === "number" ? `${value[0]}` : `[${value}]`];
    });
    return { ...optionsOf(work), defines: Object.fromEntries(defines) };
  }
}

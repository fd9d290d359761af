import type { Glue, Loader } from "sdfc-core";
import type { Drawable } from "../viewer/drawable.ts";
import { explainCrash } from "./crash.ts";
import type { Options } from "./types.ts";

export interface CompileOptions extends Options {
  /** With the uniforms and buffers that the viewer has. */
  forViewer?: boolean;
}

/** The file, or else the compiler's report. */
export type Mesh = { bytes: Uint8Array<ArrayBuffer>; report: string } | { bytes?: undefined; report: string };

export interface Build {
  load: Loader;
  module: WebAssembly.Module;
}

/** Browsers give a script about a megabyte of call stack, which fills faster than the compiler's own. */
const stackMebibytes = 1;

const encoder = new TextEncoder();

function failure(message: string): Drawable {
  const place = { file: "", line: 0, column: 0, endLine: 0, endColumn: 0 };
  return {
    ok: false,
    output: "",
    diagnostics: [{ severity: "error", ...place, message, help: "", text: `error: ${message}\n` }],
    params: [],
    tabs: [],
    note: "",
    buffers: [],
    textures: [],
    images: [],
    channels: [],
    keys: [],
    tracesPaths: false,
    orbits: true,
    cameraPitch: 0,
  };
}

/** The compiler in WebAssembly. After a crash, the next call gets a new instance. */
export class Core {
  private instance?: Promise<Glue>;
  private printed = "";

  /** By their methods, the last messages that the language server must hear again to know its document. */
  private readonly told = new Map<string, string>();

  /** A light build lacks the readers of fonts, images and XML. When a scene calls one, the whole build takes over. */
  constructor(
    private build: Build,
    private readonly defaultFont: () => Uint8Array,
    private readonly wholeBuild?: () => Promise<Build>,
  ) {}

  async compile(source: string, options: CompileOptions = {}): Promise<Drawable> {
    try {
      return await this.withFiles(source, options, (glue, request) =>
        JSON.parse(glue.UTF8ToString(call(glue, glue._sdfcCompile, JSON.stringify(request)))),
      );
    } catch (crash) {
      return failure(explainCrash(crash));
    }
  }

  /** `output` is a name whose ending picks the format. */
  async mesh(source: string, options: Options, output: string, time: number): Promise<Mesh> {
    try {
      return await this.withFiles(source, options, (glue, request) => {
        this.printed = "";
        if (call(glue, glue._sdfcMesh, JSON.stringify({ ...request, output, time })) !== 0)
          return { report: this.printed };
        const bytes = glue.FS.readFile(output);
        glue.FS.unlink(output);
        return { bytes, report: this.printed };
      });
    } catch (crash) {
      return { report: `error: ${explainCrash(crash)}` };
    }
  }

  /** The language server's answers to one message. Throws after a crash, when it has forgotten everything. */
  serve(message: string): Promise<object[]> {
    return this.run((glue) => {
      const answers = JSON.parse(glue.UTF8ToString(call(glue, glue._sdfcServe, message)));
      const { method } = JSON.parse(message);
      if (/^initialize$|did(Open|Change)$/.test(method)) this.told.set(method, message);
      return answers;
    });
  }

  private withFiles<T>(source: string, options: Options, work: (glue: Glue, request: object) => T): Promise<T> {
    const { files, name = "scene.sdf", ...rest } = options;
    const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
    const all = Object.entries(files ?? {}).map(([path, data]) => [folderOf(name) + path, data] as const);
    return this.run((glue) => {
      const written = new Map([...all, [name, source]]);
      for (const [path, data] of written) {
        glue.FS.mkdirTree(folderOf(path));
        glue.FS.writeFile(path, typeof data === "string" ? encoder.encode(data) : data);
      }
      const answer = work(glue, { ...rest, name });
      for (const path of written.keys()) glue.FS.unlink(path);
      return answer;
    });
  }

  private async run<T>(work: (glue: Glue) => T): Promise<T> {
    this.instance ??= this.start();
    const instance = this.instance;
    const glue = await instance;
    if (instance !== this.instance) return this.run(work);
    try {
      return work(glue);
    } catch (crash) {
      const fetchWhole = `${crash}`.includes("missing function") ? this.wholeBuild : undefined;
      this.instance = fetchWhole && this.takeOver(fetchWhole);
      if (fetchWhole) return this.run(work);
      throw crash;
    }
  }

  private async takeOver(fetchWhole: () => Promise<Build>): Promise<Glue> {
    try {
      this.build = await fetchWhole();
    } catch (failure) {
      this.instance = undefined;
      throw failure;
    }
    const glue = await this.start();
    for (const message of this.told.values()) call(glue, glue._sdfcServe, message);
    return glue;
  }

  private async start(): Promise<Glue> {
    const { load, module } = this.build;
    const glue = await new Promise<Glue>((resolve, reject) =>
      load({
        instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done, reject),
        defaultFont: this.defaultFont,
        printErr: (line) => {
          this.printed += `${line}\n`;
        },
      }).then(resolve, reject),
    );
    glue._sdfcSetStackMebibytes(stackMebibytes);
    return glue;
  }
}

function call(glue: Glue, exported: (address: number) => number, text: string): number {
  const address = glue.stringToNewUTF8(text);
  const answer = exported(address);
  glue._free(address);
  return answer;
}

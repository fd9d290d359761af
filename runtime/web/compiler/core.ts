import type { Glue, Loader } from "sdfc-core";
import type { Drawable } from "../viewer/drawable.ts";
import { explainCrash, isTooDeep } from "./crash.ts";
import type { Inspection, Point, Question } from "./inspection.ts";
import type { Options } from "./types.ts";

export interface CompileOptions extends Options {
  /** With the uniforms and buffers that the viewer has. */
  forViewer?: boolean;
  transparent?: boolean;
  /** A yaw, a pitch and a zoom for the camera to start with. */
  turn?: Point;
}

export interface MeshRequest {
  /** A name whose ending picks the format. */
  output: string;
  bodies: boolean;
  time: number;
  mouse: [number, number];
}

type Files = Record<string, string | Uint8Array>;

/** The file, or else the compiler's report. */
export type Mesh = { bytes: Uint8Array<ArrayBuffer>; report: string } | { bytes?: undefined; report: string };

export interface Build {
  load: Loader;
  module: WebAssembly.Module;
}

/** Browsers give a script about a megabyte of call stack, which fills faster than the compiler's own. */
const stackMebibytes = 1;
/** Once that has overflowed, a second run with the lower of these finds the function to blame. */
const [mostCalls, fewCalls] = [10_000, 250];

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
    lowestPitch: 0,
  };
}

/** The compiler in WebAssembly. After a crash, the next call gets a new instance. */
export class Core {
  private instance?: Promise<Glue>;
  private printed = "";

  /** What a new instance of the language server must be given again: its files, its start, and its open document. */
  private readonly kept = new Map<string, string | Uint8Array>();
  private greeting?: string;
  private document?: { uri: string; text: string };

  progress?: (task: string, share: number) => void;

  /** A light build lacks the readers of fonts, images and XML, and the writers of meshes. When one is called, the whole build takes over. */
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

  /** A solid for queries, in an instance that the caller then holds on to. */
  load(source: string, options: Options): Promise<{ glue: Glue; address: number; solid: Drawable }> {
    return this.withFiles(source, options, (glue, request) => {
      const address = call(glue, glue._sdfcLoad, JSON.stringify(request));
      return { glue, address, solid: JSON.parse(glue.UTF8ToString(glue._sdfcReport(address))) };
    });
  }

  /** Null if the scene has an error. */
  inspect(source: string, options: Options, question: Question): Promise<Inspection | null> {
    return this.withFiles(source, options, (glue, request) =>
      JSON.parse(glue.UTF8ToString(call(glue, glue._sdfcInspect, JSON.stringify({ ...request, ...question })))),
    );
  }

  async mesh(source: string, options: Options, wanted: MeshRequest): Promise<Mesh> {
    const { output } = wanted;
    try {
      return await this.withFiles(source, options, (glue, request) => {
        if (call(glue, glue._sdfcMesh, JSON.stringify({ ...request, ...wanted })) !== 0)
          return { report: this.printed };
        const bytes = glue.FS.readFile(output);
        glue.FS.unlink(output);
        return { bytes, report: this.printed };
      });
    } catch (crash) {
      return { report: `error: ${explainCrash(crash)}` };
    }
  }

  /** These take the place of the files that the language server had in that folder. */
  keep(folder: string, files: Files): Promise<void> {
    return this.run((glue) => {
      for (const path of this.kept.keys()) glue.FS.unlink(path);
      this.kept.clear();
      for (const [path, data] of Object.entries(files)) this.kept.set(folder + path, data);
      writeAll(glue, this.kept);
    });
  }

  /** The language server's answers to one message. After a crash this throws, and the server has an empty text until the next edit. */
  async serve(message: string): Promise<object[]> {
    const { method, params } = JSON.parse(message);
    const text = params?.textDocument?.text ?? params?.contentChanges?.[0].text;
    if (text !== undefined) this.document = { uri: params.textDocument.uri, text: "" };
    const { document } = this;
    try {
      const answers = await this.run((glue) => JSON.parse(glue.UTF8ToString(call(glue, glue._sdfcServe, message))));
      if (method === "initialize") this.greeting = message;
      if (document && text !== undefined) document.text = text;
      return answers;
    } catch (crash) {
      if (document) document.text = "";
      throw crash;
    }
  }

  private withFiles<T>(source: string, options: Options, work: (glue: Glue, request: object) => T): Promise<T> {
    const { files, name = "scene.sdf", ...rest } = options;
    const all = Object.entries(files ?? {}).map(([path, data]) => [folderOf(name) + path, data] as const);
    return this.run((glue) => {
      const written = new Map([...all, [name, source]]);
      writeAll(glue, written);
      const answer = work(glue, { ...rest, name });
      for (const path of written.keys()) glue.FS.unlink(path);
      return answer;
    });
  }

  private async run<T>(work: (glue: Glue) => T, calls = mostCalls): Promise<T> {
    this.instance ??= this.start();
    const instance = this.instance;
    const glue = await instance;
    if (instance !== this.instance) return this.run(work, calls);
    this.printed = "";
    try {
      glue._sdfcSetDepth(stackMebibytes, calls);
      return work(glue);
    } catch (crash) {
      const fetchWhole = this.printed.includes("missing function") ? this.wholeBuild : undefined;
      this.instance = fetchWhole && this.takeOver(fetchWhole);
      if (fetchWhole) return this.run(work, calls);
      if (isTooDeep(crash) && calls === mostCalls) return this.run(work, fewCalls);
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
    return this.start();
  }

  private async start(): Promise<Glue> {
    const { load, module } = this.build;
    const glue = await new Promise<Glue>((resolve, reject) =>
      load({
        instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done, reject),
        defaultFont: this.defaultFont,
        progress: (task, share) => this.progress?.(task, share),
        printErr: (line) => {
          this.printed += `${line}\n`;
        },
      }).then(resolve, reject),
    );
    glue._sdfcSetDepth(stackMebibytes, fewCalls);
    writeAll(glue, this.kept);
    const opening =
      this.document && JSON.stringify({ method: "textDocument/didOpen", params: { textDocument: this.document } });
    for (const message of [this.greeting, opening]) if (message) call(glue, glue._sdfcServe, message);
    return glue;
  }
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

function writeAll(glue: Glue, files: Map<string, string | Uint8Array>): void {
  for (const [path, data] of files) {
    glue.FS.mkdirTree(folderOf(path));
    glue.FS.writeFile(path, typeof data === "string" ? encoder.encode(data) : data);
  }
}

function call(glue: Glue, exported: (address: number) => number, text: string): number {
  const address = glue.stringToNewUTF8(text);
  const answer = exported(address);
  glue._free(address);
  return answer;
}

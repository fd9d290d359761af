// Runs the compiler away from the page. Its first message is the light build's WebAssembly module.
import loadWhole from "sdfc-core";
import loadLight from "sdfc-light";
import { type Build, Core } from "../compiler/core.ts";

export type Method = "compile" | "inspect" | "keep" | "mesh" | "serve";
export interface Request {
  id: number;
  method: Method;
  parameters: unknown[];
}
export interface Answer {
  id: number;
  value?: unknown;
  crash?: string;
  progress?: [task: string, share: number];
}

/** The compiler asks in the middle of a call, and a worker may wait. */
function fetchFont(): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", "default.ttf", false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error("the default font could not be loaded");
  return new Uint8Array(request.response);
}

async function fetchWholeBuild(): Promise<Build> {
  const response = await fetch("core.wasm");
  if (!response.ok) throw new Error("the part for fonts, images and meshes could not be loaded");
  return { load: loadWhole, module: await WebAssembly.compile(await response.arrayBuffer()) };
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const core = new Core({ load: loadLight, module }, fetchFont, fetchWholeBuild);
  core.progress = (...progress) => self.postMessage({ id: 0, progress } satisfies Answer);
  self.onmessage = ({ data: { id, method, parameters } }: MessageEvent<Request>) => {
    const answer: Promise<unknown> = Reflect.apply(core[method], core, parameters);
    answer.then(
      (value) => self.postMessage({ id, value } satisfies Answer),
      (crash) => self.postMessage({ id, crash: `${crash}` } satisfies Answer),
    );
  };
};

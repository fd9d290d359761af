// The compiler is inside this module, so that no bundler has to be told where its file is.
import bytes from "sdfc-core.wasm";
import font from "sdfc-default.ttf";
import { Core } from "../compiler/core.ts";
import type * as declared from "../compiler/types.ts";

let core: Promise<Core> | undefined;

export const compile: typeof declared.compile = async (source, options) => {
  if (typeof source !== "string") throw new TypeError("compile() takes the text of a scene");
  core ??= WebAssembly.compile(bytes).then((module) => new Core(module, () => font));
  const { ok, output, diagnostics, params, tabs, note } = await (await core).compile(source, options);
  return { ok, output, diagnostics, params, tabs, note };
};

// The compiler is inside this module, so that no bundler has to be told where its file is.
import load from "sdfc-core";
import bytes from "sdfc-core.wasm";
import font from "sdfc-default.ttf";
import { Core } from "../compiler/core.ts";
import type * as declared from "../compiler/types.ts";
import { unpackChannel, unpackImage } from "../compiler/unpack.ts";

let core: Promise<Core> | undefined;

export const compile: typeof declared.compile = async (source, options) => {
  if (typeof source !== "string") throw new TypeError("compile() takes the text of a scene");
  core ??= WebAssembly.compile(bytes).then((module) => new Core({ load, module }, () => font));
  const { ok, output, diagnostics, params, tabs, note, ...packed } = await (await core).compile(source, options);
  const images = await Promise.all(packed.images.map(unpackImage));
  const channels = await Promise.all(packed.channels.map(unpackChannel));
  return { ok, output, diagnostics, params, tabs, note, images, channels };
};

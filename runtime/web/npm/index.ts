// The compiler is inside this module, so that no bundler has to be told where its file is.
import loadGlue from "sdfc-core";
import bytes from "sdfc-core.wasm";
import font from "sdfc-default.ttf";
import { Core } from "../compiler/core.ts";
import type * as declared from "../compiler/types.ts";
import { unpackChannel, unpackImage } from "../compiler/unpack.ts";
import { faultOf } from "./fault.ts";
import { Scene } from "./scene.ts";

let started: Promise<Core> | undefined;

function core(): Promise<Core> {
  started ??= WebAssembly.compile(bytes).then((module) => new Core({ load: loadGlue, module }, () => font));
  return started;
}

export const compile: typeof declared.compile = async (source, options) => {
  if (typeof source !== "string") throw new TypeError("compile() takes the text of a scene");
  const { ok, output, diagnostics, params, tabs, note, ...packed } = await (await core()).compile(source, options);
  const images = await Promise.all(packed.images.map(unpackImage));
  const channels = await Promise.all(packed.channels.map(unpackChannel));
  return { ok, output, diagnostics, params, tabs, note, images, channels };
};

export const load: typeof declared.load = async (source, { name, files, defines } = {}) => {
  if (typeof source !== "string") throw new TypeError("load() takes the text of a scene");
  const options = { name, files, defines };
  const object = await compile(source, { ...options, target: "object", params: "uniform", prefix: "sdfc_" });
  const { glue, address, solid } = await (await core()).load(source, options).catch((crash) => {
    throw object.ok ? crash : faultOf(object.diagnostics);
  });
  // Each is of use without the other: a 2D scene is no object, and queries cannot run a user's GLSL.
  if (solid.ok || object.ok) return new Scene(glue, address, solid, object);
  glue._sdfcUnload(address);
  throw faultOf(solid.diagnostics);
};

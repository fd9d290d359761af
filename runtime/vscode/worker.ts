// Compiles for the preview, on a thread that can be stopped.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort } from "node:worker_threads";
import load from "sdfc-core";
import { Core } from "../web/compiler/core.ts";
import type { Job } from "./messages.ts";

const read = (name: string) => readFileSync(join(__dirname, name));
const core = new Core({ load, module: new WebAssembly.Module(read("core.wasm")) }, () => read("default.ttf"));

parentPort?.on("message", async ({ name, text, files }: Job) =>
  parentPort?.postMessage(await core.compile(text, { name, files, forViewer: true })),
);

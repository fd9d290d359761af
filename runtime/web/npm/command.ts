#!/usr/bin/env node
// The `sdfc` command. It runs in a worker, since only there can Node have a deep stack.
import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { explainCrash } from "../compiler/crash.ts";

interface Program {
  arguments: string[];
  thisProgram: string;
  preRun: ((program: { ENV: Record<string, string | undefined> }) => void)[];
  onRuntimeInitialized(this: { FS: { streams: { fd: number; tty: boolean }[] } }): void;
}

/** The compiler knows only `/` in paths. Other arguments may hold the backslashes of a string. */
function withSlashes(argument: string): string {
  return process.platform === "win32" && !argument.includes('"') ? argument.replaceAll("\\", "/") : argument;
}

if (isMainThread) {
  // The worker writes to the descriptors itself. Piping its streams would make them non-blocking.
  new Worker(__filename, {
    workerData: process.argv.slice(2).map(withSlashes),
    resourceLimits: { stackSizeMb: 512 },
    stdout: true,
    stderr: true,
  })
    .on("error", (crash) => writeSync(2, `error: ${explainCrash(crash)}\n`))
    .on("exit", (status) => process.exit(status));
} else {
  const run: (program: Program) => Promise<void> = require("./sdfc.cjs");
  run({
    arguments: workerData,
    thisProgram: "sdfc",
    preRun: [({ ENV }) => Object.assign(ENV, { NO_COLOR: process.env.NO_COLOR, TERM: process.env.TERM })],
    // Emscripten takes all three streams for terminals.
    onRuntimeInitialized() {
      for (const stream of this.FS.streams.slice(0, 3)) stream.tty = isatty(stream.fd);
    },
  });
}

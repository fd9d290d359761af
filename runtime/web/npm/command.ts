#!/usr/bin/env node
// The `sdfc` command. It runs in a worker, since only there can Node have a deep stack.
import { fstatSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { explainCrash } from "../compiler/crash.ts";

interface Program {
  arguments: string[];
  thisProgram: string;
  preRun: ((program: { ENV: Record<string, string | undefined> }) => void)[];
  onRuntimeInitialized(this: { FS: Files }): void;
}

interface Stream {
  fd: number;
  /** Node's descriptor. */
  nfd: number;
  tty: boolean;
  seekable: boolean;
}

interface Files {
  streams: Stream[];
  open(...parameters: unknown[]): Stream;
}

/** Emscripten takes the three standard streams for terminals, and a pipe that has a name for a file. */
function tellStreamsApart(files: Files): void {
  for (const stream of files.streams.slice(0, 3)) stream.tty = isatty(stream.fd);
  const { open } = files;
  files.open = (...parameters) => {
    const stream = open.apply(files, parameters);
    const kind = fstatSync(stream.nfd);
    stream.seekable = kind.isFile() || kind.isDirectory();
    return stream;
  };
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
    onRuntimeInitialized() {
      tellStreamsApart(this.FS);
    },
  });
}

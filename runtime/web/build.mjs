// build.mjs BUILD turns BUILD/wasm into the playground in BUILD/web and the npm package in BUILD/npm.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { packExtension } from "../vscode/pack.mjs";
import { writeGuide } from "./guide.mjs";
import { writeManual } from "./manual.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "../..");
const built = resolve(process.argv[2]);
const wasm = join(built, "wasm/bin");
const version = /project\(sdfc VERSION (\S+)/.exec(readFileSync(join(root, "CMakeLists.txt"), "utf8"))?.[1];

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "warning",
  legalComments: "none",
  alias: {
    "sdfc-core": join(wasm, "core.cjs"),
    "sdfc-light": join(wasm, "light.cjs"),
    "sdfc-core.wasm": join(wasm, "core.wasm"),
    "sdfc-default.ttf": join(wasm, "default.ttf"),
  },
};

/**
 * Ours, those of what is compiled into the WebAssembly, and those of the npm packages among `inputs`.
 * @param {string[]} inputs
 * @returns {string}
 */
function licences(inputs) {
  const packages = new Set(inputs.flatMap((path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const files = [
    ["sdfc", join(root, "LICENSE")],
    ...readdirSync(join(built, "wasm/licences")).map((name) => [name, join(built, "wasm/licences", name)]),
    ...[...packages].map((folder) => {
      const name = readdirSync(join(root, folder)).find((file) => /^licen[cs]e/i.test(file));
      return [folder.slice("node_modules/".length), join(root, folder, `${name}`)];
    }),
  ];
  return files.map(([name, path]) => `==== ${name} ====\n\n${readFileSync(path, "utf8")}`).join("\n\n");
}

/**
 * Those that have a picture and need no mesh, and the files that they read.
 * @param {string} site
 * @returns {void}
 */
function copyExamples(site) {
  const readme = readFileSync(join(root, "README.md"), "utf8");
  const examples = [...readme.matchAll(/\.jpg\)\]\((examples\/[\w/]+\.sdf)\)/g)]
    .map(([, path]) => ({ name: basename(path, ".sdf"), text: readFileSync(join(root, path), "utf8") }))
    .filter(({ text }) => !/\bmesh\(/.test(text));
  cpSync(join(root, "examples/material"), join(site, "material"), { recursive: true });
  for (const { name } of examples)
    cpSync(join(root, `docs/images/example-${name}.jpg`), join(site, `pictures/${name}.jpg`));
  writeFileSync(join(site, "examples.json"), JSON.stringify(examples));
}

/** @returns {Promise<void>} */
async function buildPlayground() {
  const site = join(built, "web");
  /** @param {string} name */
  const source = (name) => join(here, "playground", name);
  rmSync(site, { recursive: true, force: true });
  const entryPoints = [source("main.ts"), source("playground.css")];
  const { metafile } = await build({
    ...common,
    entryPoints,
    format: "esm",
    splitting: true,
    outdir: site,
    metafile: true,
  });
  await build({ ...common, entryPoints: [source("worker.ts")], outdir: site });
  for (const name of ["index.html", "icon.svg"]) cpSync(source(name), join(site, name));
  for (const name of ["light.wasm", "core.wasm", "default.ttf"]) cpSync(join(wasm, name), join(site, name));
  writeFileSync(join(site, "licences.txt"), licences(Object.keys(metafile.inputs)));
  copyExamples(site);
  writeGuide(join(root, "docs"), site);
  writeManual(root, site);
}

/** @returns {Promise<void>} */
async function buildPackage() {
  const folder = join(built, "npm/package");
  /** @param {string} name */
  const source = (name) => join(here, "npm", name);
  rmSync(join(built, "npm"), { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: [source("index.ts")],
    format: "esm",
    loader: { ".wasm": "binary", ".ttf": "binary" },
    outfile: join(folder, "index.js"),
  });
  await build({
    ...common,
    entryPoints: [join(here, "three/mesh.ts")],
    format: "esm",
    minify: false,
    external: ["three"],
    outfile: join(folder, "three.js"),
  });
  const threeTypes = readFileSync(join(here, "three/types.ts"), "utf8");
  writeFileSync(join(folder, "three.d.ts"), threeTypes.replace("../compiler/types.ts", "./index.js"));
  const command = join(folder, "command.cjs");
  await build({
    ...common,
    entryPoints: [source("command.ts")],
    platform: "node",
    external: ["./sdfc.cjs"],
    outfile: command,
  });
  chmodSync(command, 0o755);
  for (const name of ["sdfc.cjs", "sdfc.wasm"]) cpSync(join(wasm, name), join(folder, name));
  cpSync(join(here, "compiler/types.ts"), join(folder, "index.d.ts"));
  cpSync(source("README.md"), join(folder, "README.md"));
  writeFileSync(join(folder, "LICENSE"), licences([]));
  const manifest = { ...JSON.parse(readFileSync(source("package.json"), "utf8")), version };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", ".."], { cwd: folder });
}

/**
 * The three.js example, bundled from the package as a user would bundle it.
 * @returns {Promise<void>}
 */
async function buildExample() {
  const folder = join(built, "web/three");
  cpSync(join(root, "examples/three"), folder, { recursive: true });
  await build({
    ...common,
    entryPoints: [join(root, "examples/three/balls.js")],
    format: "esm",
    legalComments: "eof",
    alias: { sdfc: join(built, "npm/package/index.js"), "sdfc/three": join(built, "npm/package/three.js") },
    outfile: join(folder, "bundle.js"),
  });
}

if (!existsSync(wasm)) throw new Error(`${wasm} is missing: run \`./dev web --build\``);
await buildPlayground();
await buildPackage();
await buildExample();
await packExtension(built, common, version, licences);

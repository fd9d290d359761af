// The npm package, installed in an empty folder, with three.js beside it.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { built, folder, newProfile, root, run, serve, write } from "./support.mjs";

const archive = readdirSync(join(built, "npm")).find((name) => name.endsWith(".tgz"));
write("package.json", '{"type": "module"}');
const installed = run("npm", ["install", "--offline", "--no-audit", join(built, "npm", archive)]);
assert.equal(installed.status, 0, installed.stderr);
assert.ok(!existsSync(join(folder, "node_modules/three")));
export const sdfc = await import(pathToFileURL(write("user.js", 'export * from "sdfc";')));
symlinkSync(join(root, "node_modules/three"), join(folder, "node_modules/three"));

/** Bundles a script of this folder, and opens it in a page. */
export async function pageWith(t, script) {
  cpSync(join(root, "tests/web", script), join(folder, script));
  await build({ absWorkingDir: folder, entryPoints: [script], bundle: true, format: "esm", outdir: "site" });
  write("site/index.html", `<!doctype html><script type="module" src="${script}"></script>`);
  const page = await (await newProfile(t)).newPage();
  await page.goto((await serve(join(folder, "site"))).url);
  return page;
}

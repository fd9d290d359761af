import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));

/**
 * Makes BUILD/vscode/sdfc.vsix, from BUILD/wasm and the npm package.
 * @param {string} built
 * @param {import("esbuild").BuildOptions} common
 * @param {string | undefined} version
 * @param {(inputs: string[]) => string} licences
 * @returns {Promise<void>}
 */
export async function packExtension(built, common, version, licences) {
  const folder = join(built, "vscode/extension");
  rmSync(join(built, "vscode"), { recursive: true, force: true });
  const { metafile } = await build({
    ...common,
    entryPoints: [join(here, "extension.ts"), join(here, "worker.ts")],
    platform: "node",
    external: ["vscode"],
    outdir: folder,
    outExtension: { ".js": ".cjs" },
    metafile: true,
  });
  await build({ ...common, entryPoints: [join(here, "view.ts"), join(here, "view.css")], outdir: folder });

  /** @type {[string, string[]][]} */
  const copies = [
    [here, ["README.md", "language-configuration.json"]],
    [join(here, "../../grammar"), ["sdf.tmLanguage.json"]],
    [join(built, "npm/package"), ["command.cjs", "sdfc.cjs", "sdfc.wasm"]],
    [join(built, "wasm/bin"), ["core.wasm", "default.ttf"]],
  ];
  for (const [from, names] of copies) for (const name of names) cpSync(join(from, name), join(folder, name));
  writeFileSync(join(folder, "LICENSE"), licences(Object.keys(metafile.inputs)));
  writeFileSync(join(folder, ".vscodeignore"), "");
  const manifest = { ...JSON.parse(readFileSync(join(here, "package.json"), "utf8")), version };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  await createVSIX({
    cwd: folder,
    packagePath: join(built, "vscode/sdfc.vsix"),
    dependencies: false,
    allowMissingRepository: true,
  });
}

// The parts of the packed VS Code extension, each driven as VS Code drives it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { built, folder, look, newProfile, resizeCanvas, run, serve, write } from "../web/support.mjs";

assert.equal(run("cmake", ["-E", "tar", "xf", join(built, "vscode/sdfc.vsix")]).status, 0);
const home = join(folder, "extension");

async function compiled(...jobs) {
  const worker = new Worker(join(home, "worker.cjs"));
  const scenes = [];
  for (const job of jobs) {
    worker.postMessage({ name: "/c:/work/scene.sdf", files: {}, ...job });
    scenes.push(...(await once(worker, "message")));
  }
  await worker.terminate();
  return scenes;
}

test("the package holds what its manifest names, for any system", () => {
  const { main, contributes } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
  for (const name of [main, contributes.languages[0].configuration, contributes.grammars[0].path, "LICENSE.txt"])
    assert.ok(existsSync(join(home, name)), name);
  assert.doesNotMatch(readFileSync(join(folder, "extension.vsixmanifest"), "utf8"), /TargetPlatform/);
});

test("its server reads unsaved text, and imports from the disk", () => {
  write("parts.sdf", "let size = 6 * 7");
  const textDocument = { uri: pathToFileURL(join(folder, "scene.sdf")).href };
  const input = [
    { id: 1, method: "initialize", params: {} },
    {
      method: "textDocument/didOpen",
      params: { textDocument: { ...textDocument, text: 'import "parts.sdf"\n/* 😀 */ box(size)\nbox(1 2)\nbox(-1)' } },
    },
    { id: 2, method: "textDocument/hover", params: { textDocument, position: { line: 1, character: 14 } } },
    { id: 3, method: "shutdown" },
    { method: "exit" },
  ]
    .map((message) => JSON.stringify(message))
    .map((body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`)
    .join("");
  const { status, stdout, stderr } = run(process.execPath, [join(home, "command.cjs"), "lsp"], { input });
  assert.equal(status, 0, stderr);
  const [, , published, hover] = stdout.split(/Content-Length: \d+\r\n\r\n/).map((body) => body && JSON.parse(body));
  assert.deepEqual(
    published.params.diagnostics.map(({ range }) => range.start.line),
    [2, 3],
  );
  assert.match(hover.result.contents.value, /size = 42/);
});

test("its preview keeps the last good picture under an error, which it shows as text", async (t) => {
  const markup = "<img src=x onerror=document.title='ran'>";
  const [good, bad, other] = await compiled(
    { text: 'import "../lib/parts.sdf"\nball', files: { "../lib/parts.sdf": "let ball = sphere(1).paint(#f00)" } },
    { text: `assert(false, "${markup}")` },
    {
      text: 'text("Hi").extrude(0.1).paint(glsl("tint.glsl", "tint"))',
      files: { "tint.glsl": "vec3 tint(vec3 p) { return abs(p); }" },
    },
  );
  assert.deepEqual([good.diagnostics, bad.ok, other.ok], [[], false, true]);

  writeFileSync(
    join(home, "index.html"),
    '<!doctype html><link rel="stylesheet" href="view.css"><body>' +
      '<script>acquireVsCodeApi = () => ({ postMessage() {} })</script><script src="view.js"></script>',
  );
  const page = await (await newProfile(t)).newPage();
  await page.goto((await serve(home)).url);
  await resizeCanvas(page);
  const show = (scene) => page.evaluate((picture) => postMessage(picture), { source: "a", scene });
  await show(good);
  const first = await look(page);

  await show(bad);
  await page.getByText(`assertion failed: ${markup}`).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(first.equals(await look(page)));

  await show(other);
  await page.locator(".problems").waitFor({ state: "hidden" });
  await page.waitForFunction(
    (old) => !document.querySelector("canvas").toDataURL().endsWith(old),
    first.toString("base64"),
  );
});

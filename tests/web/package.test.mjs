// The npm package, installed in an empty folder.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pageWith, sdfc } from "./installed.mjs";
import { folder, native, root, run, write } from "./support.mjs";

const program = join(folder, "node_modules/.bin/sdfc");
const { compile } = sdfc;
const outcomeOf = ({ status, stdout, stderr }) => ({ status, stdout, stderr });

const material = Object.fromEntries(
  readdirSync(join(root, "examples/material")).map((name) => [
    `material/${name}`,
    readFileSync(join(root, "examples/material", name)),
  ]),
);

test("compile() gives a host its images whole, and says what goes on the channels", async () => {
  const source = 'box(1 + audio(0)).paint(p => image("material/label.png")(p.xy))';
  const { output, images, channels } = await compile(source, { target: "webgl", files: material });
  const [{ uniform, file, format, size, levels }] = images;
  assert.ok(output.includes(`sampler2D ${uniform};`));
  assert.deepEqual([file, format, size], ["material/label.png", "SRGB8_ALPHA8", [512, 256]]);
  assert.deepEqual([...new Uint8Array(levels[0], 4 * (20 * 512 + 256), 4)], [0xfb, 0xf1, 0xd8, 255]);
  assert.deepEqual(
    channels.map(({ kind }) => kind),
    ["sound", "none", "none", "none"],
  );
});

test("every example without a mesh gives the native shader, byte for byte", async () => {
  const examples = readdirSync(join(root, "examples"), { recursive: true })
    .filter((name) => name.endsWith(".sdf"))
    .map((name) => [join(root, "examples", name), readFileSync(join(root, "examples", name), "utf8")])
    .filter(([, text]) => !text.includes("mesh("));
  assert.ok(examples.length > 20);
  const differing = [];
  for (const [name, text] of examples)
    for (const target of ["shadertoy", "tabs", "html"]) {
      const expected = native(name, "--target", target);
      assert.equal(expected.status, 0);
      if ((await compile(text, { name, target, files: material })).output !== expected.stdout)
        differing.push(`${name} as ${target}`);
    }
  assert.deepEqual(differing, []);
});

test("the command does what the native one does", () => {
  write("parts.sdf", "fn ball(r) = sphere(r)");
  write(
    "a scene.sdf",
    '\ufeffimport "parts.sdf"\r\nparam r = 1 in [0, 2]\r\nball(r) | text("안", font="font.ttf").extrude(1)',
  );
  cpSync("/usr/share/fonts/truetype/nanum/NanumSquareRoundR.ttf", join(folder, "font.ttf"));
  for (const args of [
    ["a scene.sdf", "-D", "r=0.5"],
    ["-e", 'text("Hi مرحبا").extrude(0.1)', "--target", "map"],
    ["-e", "spere(1)\nbx(2)"],
    ["-e", "sphere(1e999)"],
    ["-e", "fn f(x) = f(x + 1)\nf(0)"],
    ["-e", "(".repeat(5000)],
    ["gone.sdf"],
    ["--target", "metal"],
    ["doc", "smin"],
    ["fmt", "--check", "parts.sdf"],
  ])
    assert.deepEqual(outcomeOf(run(program, args)), outcomeOf(native(...args)), args.join(" ").slice(0, 60));
  assert.equal(run(program, ["eval", "-e", "sphere(1)"], { input: "0 3 0\n" }).stdout, "2\n");
  assert.equal(run(program, ["-"], { input: "box(1)" }).stdout, native("-e", "box(1)").stdout);
  assert.equal(run(program, ["mesh", "-e", "box(1)", "-o", "web.stl"]).status, 0);
  native("mesh", "-e", "box(1)", "-o", "native.stl");
  assert.equal(readFileSync(join(folder, "web.stl")).length, readFileSync(join(folder, "native.stl")).length);
});

test("the command works where Node cannot tell the working folder", () => {
  // On Windows, Emscripten's getcwd fails because the folder does not start with a slash. Files still open.
  const blind = write("blind.cjs", 'if (!require("node:worker_threads").isMainThread) process.cwd = () => ".";');
  write("own.glsl", "float ball(vec3 p) { return length(p) - 1.0; }");
  write("own.sdf", 'field(glsl("own.glsl", "ball"), slope=1)');
  const { status, stderr } = run("node", ["-r", blind, program, "own.sdf", "-o", "out.glsl", "--depfile", "out.d"]);
  assert.equal(status, 0, stderr);
  assert.equal(readFileSync(join(folder, "out.glsl"), "utf8"), native("own.sdf").stdout);
  assert.match(readFileSync(join(folder, "out.d"), "utf8"), /^own\.glsl:$/m);
});

test("the command reads and writes pipes that have names", () => {
  const shell = (line) => run("bash", ["-o", "pipefail", "-c", line, program]);
  const shader = native("-e", "box(1)").stdout;
  assert.equal(shell(`"$0" <(echo 'box(1)')`).stdout, shader);
  assert.equal(shell(`"$0" -e 'box(1)' -o /dev/stdout | cat`).stdout, shader);
  assert.equal(shell(`echo 'box(((' | "$0" fmt --check /dev/stdin`).status, 1);
});

test("the command serves an editor, which waits for each answer", { timeout: 120_000 }, async (t) => {
  const server = spawn(program, ["lsp"]);
  t.after(() => server.kill());
  let heard = "";
  server.stdout.on("data", (bytes) => {
    heard += bytes;
  });
  const hear = async (words) => {
    while (!heard.includes(words)) await once(server.stdout, "data");
  };
  const send = (message) => {
    const text = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${text.length}\r\n\r\n${text}`);
  };
  send({ id: 1, method: "initialize", params: { capabilities: {} } });
  await hear("hoverProvider");
  send({ id: 2, method: "shutdown" });
  await hear('"id":2');
  send({ method: "exit" });
  assert.deepEqual(await once(server, "exit"), [0, null]);
});

test("what this build leaves out says so", () => {
  write("model.obj", "v 0 0 0");
  assert.match(run(program, ["-e", 'mesh("model.obj")']).stderr, /cannot read meshes/);
  assert.match(run(program, ["-e", "box(1)", "--target", "spirv", "-o", "a.spv"]).stderr, /cannot write SPIR-V/);
  assert.match(run(program, ["check", "-e", "box(1)"]).stderr, /not their shaders/);
});

test("compile() takes files and options, and forgets them afterwards", async () => {
  const source = 'import "lib/a.sdf"\nparam tilt = 10deg in [0, 1]\nbox(size).rotate_x(tilt)';
  const options = { target: "map", params: "uniform", prefix: "my_", defines: { tilt: "0.5" } };
  const result = await compile(source, { ...options, files: { "lib/a.sdf": "let size = 2" } });
  assert.match(result.output, /uniform float my_tilt;/);
  assert.deepEqual([result.params[0].value, result.params[0].inDegrees], [[0.5], true]);
  assert.match((await compile(source)).diagnostics[0].message, /cannot read `lib\/a.sdf`/);
  assert.match((await compile("box(1)", { target: "metal" })).diagnostics[0].message, /no target `metal`/);
  assert.match((await compile("box(1)", { params: "uniform" })).diagnostics[0].message, /no uniforms/);
});

test("past a limit, compile() gives an error and goes on working", async () => {
  for (const [source, limit] of [
    ["fn f(x) = f(x + 1)\nf(0)", /recursion limit/],
    ["(".repeat(200_000), /(nesting|recursion) limit/],
    [`box(1)${".twist(1)".repeat(200_000)}`, /(chain|recursion) limit/],
    ["range(2000000)", /list length limit/],
    ["[range(900000) for i in range(900)]", /(memory|evaluation) limit/],
    ["box(1)\0", /zero bytes/],
  ]) {
    const { ok, diagnostics } = await compile(source);
    assert.equal(ok, false);
    assert.match(diagnostics[0].message, limit);
    assert.equal((await compile("box(1)")).ok, true);
  }
  assert.equal((await compile("fn f(n) = if n == 0 then box(1) else f(n - 1)\nf(200)")).ok, true);
});

test("its types accept right uses, and refuse wrong ones", () => {
  write(
    "typed.ts",
    `import { compile, type Result } from "sdfc";
    const result: Result = await compile("box(1)", { target: "webgl", params: "uniform" });
    export const line: number = result.diagnostics[0].line;
    // @ts-expect-error
    await compile("box(1)", { target: "metal" });`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  const { status, stdout } = run(join(root, "node_modules/.bin/tsc"), flags);
  assert.equal(status, 0, stdout);
});

test("bundled in a three.js page, a scene and a mesh hide each other, and a param is a uniform", async (t) => {
  const page = await pageWith(t, "three_page.js");
  await page.waitForFunction(() => window.drawAt);
  for (const radius of [0.6, 1.1]) {
    const pixels = await page.evaluate((size) => window.drawAt(size), radius);
    for (const thing of [0, 1, 2]) assert.ok(pixels.filter(([, expected]) => expected === thing).length > 300);
    assert.ok(pixels.filter(([seen, expected]) => seen !== expected).length < 40);
  }
});

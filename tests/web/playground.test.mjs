import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import {
  assertShows,
  built,
  copiedBy,
  look,
  native,
  newProfile,
  resizeCanvas,
  root,
  savedBy,
  serve,
  setParam,
  write,
} from "./support.mjs";

const site = await serve(join(built, "web"));
// Otherwise the picture goes on improving, past the one that sdfview writes.
const oneRay = "quality(antialias=1)\n";
const ball = `${oneRay}param size = 0.5 in [0.1, 1]
sphere(size).paint(#f40)
camera(position=[0, 0, 4], target=[0, 0, 0])`;
const linkTo = (text, more = "") =>
  `${site.url}#v=1&name=linked&scene=${deflateSync(text).toString("base64url")}${more}`;
const editorOf = (page) => page.getByLabel("The scene's source");
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function open(t, text = ball, options = {}) {
  const page = await (await newProfile(t, options)).newPage();
  await page.goto(linkTo(text));
  await resizeCanvas(page);
  await look(page);
  return page;
}

async function replaceText(page, text) {
  await editorOf(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function textOf(page) {
  return (await editorOf(page).locator(".cm-line").allTextContents()).join("\n");
}

test("the first picture takes at most 1.5 MB, all from the playground's own folder", async (t) => {
  const { url, served } = await serve(join(built, "web"));
  const profile = await newProfile(t);
  const asked = [];
  profile.on("request", (request) => asked.push(request.url()));
  const page = await profile.newPage();
  await page.goto(url);
  await click(page, "Pause");
  await look(page);
  const size = [...served.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  assert.ok(size > 500_000 && size <= 1_500_000, `${size} bytes`);
  assert.deepEqual(
    asked.filter((address) => !address.startsWith(url)),
    [],
  );
});

test("the picture follows the typing and the view, and the last good one stays under errors", async (t) => {
  const page = await open(t);
  const text = ball.replace("sphere(size)", 'text("A", size=3).extrude(size)');
  const file = write("scene.sdf", text);
  await replaceText(page, text);
  assertShows(await look(page), file);
  await page.getByLabel("View", { exact: true }).selectOption("normals");
  assertShows(await look(page), file, "--view", "normals");
  await replaceText(page, `${text}\nspere(1)\nbx(1)`);
  await page.locator("#problems .error").nth(1).waitFor();
  assert.match(await page.locator("#problems").textContent(), /did you mean `sphere`/);
  await page.locator(".cm-lintRange-error").first().waitFor();
  assertShows(await look(page), file, "--view", "normals");
});

test("a runaway scene can be stopped or typed over, and one past a limit gets its error", async (t) => {
  const page = await open(t);
  const runaway = "fn f(n) = if n < 1 then noise([n, 0.5, 0.5]) else f(n - 1) + f(n - 1)\nsphere(f(60))";
  await replaceText(page, runaway);
  await click(page, "Stop");
  await page.locator("#problems").getByText("Stopped").waitFor();
  await replaceText(page, `${runaway} `);
  await replaceText(page, "fn f(n) = f(n)\nf(1)");
  await page.locator("#problems").getByText("recursion limit").waitFor();
  await replaceText(page, `${oneRay}torus(1, 0.3)`);
  assertShows(await look(page), write("scene.sdf", `${oneRay}torus(1, 0.3)`));
});

test("the editor completes, explains, formats, and changes numbers by key and by drag", async (t) => {
  const page = await open(t, "sphere( 0.50 )");
  await click(page, "Format");
  await editorOf(page).getByText("sphere(0.50)").waitFor();
  await editorOf(page).getByText("sphere", { exact: true }).hover();
  await page.locator(".cm-tooltip").getByText("radius").first().waitFor();

  const { x, y } = await editorOf(page).getByText("0.50").boundingBox();
  await page.keyboard.down("Alt");
  await page.mouse.move(x + 12, y + 6);
  await page.mouse.down();
  await page.mouse.move(x + 62, y + 6, { steps: 5 });
  await page.mouse.up();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.up("Alt");
  assert.equal((await textOf(page)).trim(), "sphere(0.61)");

  await page.keyboard.press("End");
  await page.keyboard.type(".transl");
  await page.getByRole("option", { name: /translate/ }).waitFor();
});

test("copies and downloads have the sliders' values", async (t) => {
  const page = await open(t);
  const file = write("linked.sdf", ball);
  await setParam(page, "size", "0.8");
  assert.equal(await copiedBy(page, "Copy for Shadertoy"), native(file, "-Dsize=0.8").stdout);
  const saved = async (name) => {
    await click(page, "Download");
    return savedBy(page, name);
  };
  assertShows(await saved(".png"), file, "-Dsize=0.8");
  assert.equal(`${await saved(".html")}`, native(file, "-Dsize=0.8", "--target", "html").stdout);
  assert.equal(`${await saved(".sdf")}`, ball);
  const stl = await saved(".stl");
  assert.equal(stl.length, 84 + 50 * stl.readUInt32LE(80));
  assert.ok(Math.abs(Math.hypot(...[96, 100, 104].map((at) => stl.readFloatLE(at))) - 0.8) < 0.01);
  assert.equal(`${(await saved(".glb")).subarray(0, 4)}`, "glTF");
  assert.equal(`${(await saved(".3mf")).subarray(0, 2)}`, "PK");
});

test("a slider for a param that is folded in changes the source", async (t) => {
  const row = (count) => `${oneRay}param n = ${count} in [1, 6] step 1\n[sphere(0.4).translate(x=i) for i in range(n)]`;
  const page = await open(t, row(2));
  await page.getByRole("slider", { name: "n", exact: true }).press("End");
  assertShows(await look(page), write("scene.sdf", row(6)));
  assert.equal(await textOf(page), row(6));
  assert.equal(await page.getByLabel("The value of n").inputValue(), "6");
});

test("a number that is being typed outlasts a compile", async (t) => {
  const page = await open(t);
  const field = page.getByLabel("The value of size");
  await field.fill("0.9");
  // This compiles again, and leaves the focus where it is.
  await page.getByLabel("View", { exact: true }).dispatchEvent("change");
  await look(page);
  await field.press("Enter");
  assertShows(await look(page), write("scene.sdf", ball), "-Dsize=0.9");
});

test("a mesh that cannot be made says why, in plain text", async (t) => {
  const page = await open(t, "sphere(1); plane()");
  await click(page, "Download");
  await page.getByRole("button", { name: ".stl" }).click();
  await page.locator("#status").getByText("linked.sdf:1:12: error: the scene is endless").waitFor();
});

test("path tracing adds up, and is copied tab by tab", async (t) => {
  const page = await open(t);
  await click(page, "Path tracing");
  await page.getByText("paths a pixel").waitFor();
  await click(page, "Copy for Shadertoy");
  const { renderpass } = JSON.parse(native(write("linked.sdf", ball), "--target", "tabs", "--render", "path").stdout);
  assert.ok(renderpass.length > 1);
  for (const { name, code } of renderpass) {
    await click(page, name);
    assert.equal(await copiedBy(page, "Copy"), code);
  }
  await click(page, "Image");
  assert.match(await page.locator("#shader-help").textContent(), /iChannel0 to Buffer A/);
});

test("work survives a reload, a link, an example and a second tab", async (t) => {
  const page = await open(t);
  const mine = `${ball}\n// mine 한글`;
  await replaceText(page, mine);
  await setParam(page, "size", "0.9");
  await page.reload();
  await look(page);
  assert.equal(await textOf(page), mine);
  assert.equal(await page.getByLabel("The value of size").inputValue(), "0.9");

  const second = await page.context().newPage();
  await second.goto(site.url);
  await replaceText(second, "box(2)");
  await second.reload();
  await second.close();
  await replaceText(page, `${mine}!`);
  await page.goto(linkTo("box(3)"));
  await editorOf(page).getByText("box(3)").waitFor();
  await click(page, "Gallery");
  await click(page, "blob");
  assert.equal(await textOf(page), readFileSync(join(root, "examples/blob.sdf"), "utf8"));

  const texts = [];
  for (let i = 0; i < 4; i++) {
    await click(page, "Gallery");
    await page.locator("#saved li").last().getByRole("button").first().click();
    texts.push(await textOf(page));
  }
  for (const text of [`${mine}!`, "box(2)", "box(3)"]) assert.ok(texts.includes(text), text);
});

test("version 1 of a link and of saved work opens whole", async (t) => {
  const page = await (await newProfile(t)).newPage();
  const text = "param r = 1 in [0, 2]\nbox(r).rotate_y(time)\ncamera(position=[0, 0, 8], target=[0, 0, 0])";
  const query = "v=1&p.r=1.5&camera=0_0_-1&time=2&name=old&view=normals";
  const check = async () => {
    await resizeCanvas(page);
    const flags = ["-Dr=1.5", "--time", "2", "--view", "normals", "--camera", "position=[0, 0, 16], target=[0, 0, 0]"];
    assertShows(await look(page), write("scene.sdf", text), ...flags);
    assert.equal(await page.getByLabel("The scene's name").inputValue(), "old");
  };
  await page.goto(`${site.url}#${query}&scene=${deflateSync(text).toString("base64url")}`);
  await check();
  const shared = await copiedBy(page, "Share");
  await page.goto(`${site.url}icon.svg`);
  await page.evaluate(
    (entry) => {
      localStorage.clear();
      localStorage.setItem("sdfc.work.1-2", JSON.stringify(entry));
    },
    { version: 1, text, query, saved: 1 },
  );
  await page.goto(site.url);
  await check();
  await page.goto("about:blank");
  await page.goto(shared);
  await check();
});

test("a link's text stays text, and a damaged link says so", async (t) => {
  const markup = "<img src=x onerror=document.title=1>";
  const page = await open(t, `let words = print("\`\`\` ${markup} [a](https://example.invalid)")\nbox(1)`);
  await page.getByLabel("The scene's name").fill(markup);
  await page.keyboard.press("Enter");
  await editorOf(page).getByText("words").hover();
  await page.locator(".cm-tooltip").getByText("onerror").first().waitFor();
  await click(page, "Gallery");
  assert.equal(await page.locator('img[src="x"], a[href*="example"]').count(), 0);
  for (const [link, says] of [
    [linkTo(ball).slice(0, -9), "damaged"],
    [linkTo(" ".repeat(5 << 20)), "4 MB"],
    [linkTo(ball).replace("v=1", "v=2"), "newer"],
  ]) {
    await page.goto("about:blank");
    await page.goto(link);
    await page.locator("#status").getByText(says).waitFor();
    await editorOf(page).getByText("words").waitFor();
  }
});

test("the keyboard reaches everything, and a phone shows everything", async (t) => {
  const page = await open(t, ball, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  const reached = [];
  for (let i = 0; i < 15; i++) {
    await page.keyboard.press("Tab");
    reached.push(
      await page.evaluate(() => {
        const { id, ariaLabel, type } = document.activeElement;
        const { left, right, bottom } = document.activeElement.getBoundingClientRect();
        return left >= 0 && right <= 390 && bottom <= 780 ? id || ariaLabel || type : "";
      }),
    );
  }
  for (const name of [
    "open",
    "share",
    "download",
    "copy",
    "show-shader",
    "The scene's source",
    "view",
    "trace",
    "range",
  ])
    assert.ok(reached.includes(name), `${name} among ${reached}`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ball, click, editorOf, oneRay, open, replaceText, textOf } from "./studio.mjs";
import { assertShows, built, look, newProfile, serve, setParam, typeInto, write } from "./support.mjs";

test("the first picture takes at most 1.6 MB, all from the playground's own folder", async (t) => {
  const { url, served } = await serve(join(built, "web"));
  const profile = await newProfile(t);
  const asked = [];
  profile.on("request", (request) => asked.push(request.url()));
  const page = await profile.newPage();
  await page.goto(url);
  await click(page, "Pause");
  await look(page);
  const size = [...served.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  assert.ok(size > 500_000 && size <= 1_600_000, `${size} bytes`);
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
  await page
    .locator("#problems")
    .getByText(/recursion limit.*`f`/s)
    .waitFor();
  await replaceText(page, "torus( 1,0.3 )");
  await click(page, "Format");
  await editorOf(page).getByText("torus(1, 0.3)").waitFor();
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
  await typeInto(field, "0.9");
  // This compiles again, and leaves the focus where it is.
  await page.getByLabel("View", { exact: true }).dispatchEvent("change");
  await look(page);
  await field.press("Enter");
  assertShows(await look(page), write("scene.sdf", ball), "-Dsize=0.9");
});

test("the keyboard reaches everything, and a phone shows everything", async (t) => {
  const page = await open(t, ball, { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true });
  const reached = [];
  for (let i = 0; i < 26; i++) {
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
    "name",
    "help",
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

test("text, sliders, Format and the name share one history", async (t) => {
  const page = await open(t, "param r = 1 in [0, 2]\nsphere( r )");
  const steps = [await textOf(page)];
  await click(page, "Format");
  await editorOf(page).getByText("sphere(r)").waitFor();
  steps.push(await textOf(page));
  await setParam(page, "r", "1/2");
  assert.match(await textOf(page), /param r = 0.5 in/);
  await page.getByLabel("The scene's name").fill("half");
  await click(page, "Undo");
  assert.equal(await page.getByLabel("The scene's name").inputValue(), "linked");
  for (const text of steps.reverse()) {
    await editorOf(page).press("ControlOrMeta+z");
    assert.equal(await textOf(page), text);
  }
  await look(page);
  assert.equal(await page.getByLabel("The value of r").inputValue(), "1");
});

test("a rename keeps a slider's value, and is of the word that it began on", async (t) => {
  const page = await open(t, "param r = 1 in [0, 2]\nlet ball = sphere(r)\nball");
  await setParam(page, "r", "1.5");
  await editorOf(page).press("ControlOrMeta+Home");
  for (let i = 0; i < 6; i++) await page.keyboard.press("ArrowRight");
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("radius");
  await editorOf(page).getByText("ball").last().click();
  await page.locator("#editor").getByRole("button", { name: "Rename" }).click();
  await page.getByLabel("The value of radius").waitFor();
  assert.equal(await textOf(page), "param radius = 1.5 in [0, 2]\nlet ball = sphere(radius)\nball");
});

test("the reference is searched, and its examples and the tutorial's steps run", async (t) => {
  const page = await open(t);
  await click(page, "Help");
  await page.getByLabel("Search the reference").fill("gear");
  await page.waitForFunction(() => document.querySelector("#entries img")?.naturalWidth > 0);
  await page.locator("#entries").getByRole("button", { name: "Run" }).first().click();
  await editorOf(page).getByText("std/parts").waitFor();
  await look(page);
  assert.equal(await page.locator("#problems .error").count(), 0);

  if (await page.locator("#guide").isHidden()) await click(page, "Help");
  await click(page, "Tutorial");
  await click(page, "Next");
  const lesson = await page.locator("#lesson .sample pre").first().textContent();
  await page.locator("#lesson").getByRole("button", { name: "Run" }).first().click();
  await editorOf(page).getByText("std/parts").waitFor({ state: "detached" });
  assert.equal(await textOf(page), lesson);
});

test("the picture comes back with a lost WebGL context", async (t) => {
  const page = await open(t);
  await page.locator("canvas").evaluate((canvas) => {
    window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    window.loser.loseContext();
  });
  await page.getByRole("status").getByText("GPU").waitFor();
  await page.locator("canvas").evaluate(async (canvas) => {
    canvas.ariaBusy = "true";
    window.loser.restoreContext();
  });
  assertShows(await look(page), write("scene.sdf", ball));
});

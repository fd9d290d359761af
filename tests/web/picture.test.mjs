// Editing in the playground's picture.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { click, editorOf, linkTo, oneRay, open, textOf } from "./studio.mjs";
import { assertShows, built, look, newProfile, run, write } from "./support.mjs";

/** It shows 4 units from top to bottom, so a pixel's place is known without the playground's own lens. */
const front = "camera(position=[0, 0, 10], target=[0, 0, 0], fov=2 * atan(0.2), ortho=true)";

async function openFront(t, shapes) {
  const page = await (await newProfile(t, { viewport: { width: 760, height: 420 } })).newPage();
  await page.addInitScript(() => {
    const { linkProgram } = WebGL2RenderingContext.prototype;
    window.links = 0;
    WebGL2RenderingContext.prototype.linkProgram = function (program) {
      window.links++;
      linkProgram.call(this, program);
    };
  });
  await page.goto(linkTo(`${oneRay}${shapes}\n${front}`));
  await look(page);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const pixelOf = (right, up) => [x + width / 2 + (right * height) / 4, y + height / 2 - (up * height) / 4];
  return { page, pixelOf };
}

const selected = (page) =>
  editorOf(page).evaluate(({ cmTile: { view } }) =>
    view.state.sliceDoc(view.state.selection.main.from, view.state.selection.main.to),
  );

async function knobOf(page, name) {
  const knob = page.locator("#overlay:not(.idle)").getByRole("button", { name }).locator(".knob");
  const { x, y, width, height } = await knob.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
  await look(page);
}

async function assertField(page, point, wanted) {
  const field = Number(
    run(join(built, "bin/sdfc"), ["eval", write("edited.sdf", await textOf(page))], { input: point.join(" ") }).stdout,
  );
  assert.ok(Math.abs(field - wanted) < 0.04, `${field} at ${point} in ${await textOf(page)}`);
}

test("a click selects a shape's source, and the caret outlines a shape", async (t) => {
  const { page, pixelOf } = await openFront(t, "// 한글\nsphere(0.5).translate(x=-1) | box(0.4).translate(1, 1, 0)");
  await page.mouse.click(...pixelOf(1.2, 1.2));
  await knobOf(page, "Move freely");
  assert.equal(await selected(page), "box(0.4).translate(1, 1, 0)");
  await editorOf(page).getByText("sphere").click();
  await page.waitForFunction(
    (edges) => {
      const { left, top, right, bottom } = document.querySelector("#overlay .outline").getBoundingClientRect();
      return [left, top, right, bottom].every((edge, i) => Math.abs(edge - edges[i]) < 5);
    },
    [...pixelOf(-1.5, 0.5), ...pixelOf(-0.5, -0.5)],
  );
});

test("a handle moves a shape through the transforms above it, with no compile, as one undo", async (t) => {
  const { page, pixelOf } = await openFront(
    t,
    "let bead = sphere(0.25).translate(0.5, 0, 0)\nbead.rotate_z(90deg).scale(2)",
  );
  const before = await textOf(page);
  const links = () => page.evaluate(() => window.links);
  const first = await links();
  await page.mouse.click(...pixelOf(0.2, 1.2));
  await page.mouse.move(...(await knobOf(page, "Move freely")));
  await page.waitForFunction((count) => window.links > count, first);
  await page.mouse.down();
  const ready = await links();
  await page.mouse.move(...pixelOf(1, -0.5), { steps: 6 });
  assert.match(await textOf(page), /sphere\(0.25\).translate\(-0.2\d*, -0.[45]\d*, 0\)/);
  await assertField(page, [1, -0.5, 0], -0.5);
  assertShows(await look(page), write("edited.sdf", await textOf(page)));
  assert.equal(await links(), ready);
  await page.mouse.up();
  await click(page, "Undo");
  assert.equal(await textOf(page), before);
});

test("handles add the calls that a shape lacks, by pointer and by key", async (t) => {
  const { page, pixelOf } = await openFront(t, "box(1, 0.25, 0.25)");
  await page.mouse.click(...pixelOf(-0.8, 0.1));
  await click(page, "Resize");
  const [knob, middle] = [await knobOf(page, "Resize along X"), pixelOf(0, 0)];
  await drag(page, knob, [middle[0] + 1.5 * (knob[0] - middle[0]), knob[1]]);
  await assertField(page, [1.5, 0, 0], 0);
  await click(page, "Turn");
  await knobOf(page, "Turn about Z");
  await page.getByRole("button", { name: "Turn about Z" }).press("ArrowUp");
  await editorOf(page).getByText("rotate").waitFor();
  const angle = (Number(/([\d.]+)deg/.exec(await textOf(page))[1]) * Math.PI) / 180;
  assert.ok(angle > 0);
  await assertField(page, [1.5 * Math.cos(angle), 1.5 * Math.sin(angle), 0], 0);
});

test("an Alt-drag and the colour picker are one undo each, and compile only before and after", async (t) => {
  const { page } = await openFront(t, "sphere(0.50).paint(#f00)");
  const before = await textOf(page);
  const links = () => page.evaluate(() => window.links);
  const { x, y } = await editorOf(page).getByText("0.50").boundingBox();
  const gestures = [
    async (step) => {
      if (step === 0) await page.keyboard.down("Alt");
      await page.mouse.move(x + 12 + 50 * step, y + 6);
      if (step === 0) await page.mouse.down();
    },
    (step) =>
      page.locator(".swatch").evaluate((input, value) => {
        input.value = value;
        input.dispatchEvent(new Event("input"));
      }, `#00${step}0ff`),
  ];
  for (const gesture of gestures) {
    const first = await links();
    await gesture(0);
    await page.waitForFunction((count) => window.links > count, first);
    const pictures = new Set();
    for (const step of [1, 4, 8]) {
      await gesture(step);
      await page.waitForTimeout(800);
      pictures.add((await look(page)).toString("base64"));
    }
    assert.deepEqual([pictures.size, await links()], [3, first + 1]);
    await page.mouse.up();
    await page.keyboard.up("Alt");
    await look(page);
    await click(page, "Undo");
    assert.equal(await textOf(page), before);
    await look(page);
  }
});

test("the view is written into the camera that the scene uses, wherever that is", async (t) => {
  const unused = "let other = camera(fov=20deg) // é";
  const page = await open(
    t,
    `${oneRay}box(0.5)\n${unused}\nlet own = camera(position=[0, 0, 4 + 0 * time], target=[0, 0, 0], up=[1, 1, 0])\nown`,
  );
  await click(page, "Keep view");
  await page.getByText("formulas are now fixed numbers").waitFor();
  const lines = (await textOf(page)).split("\n").slice(2);
  assert.deepEqual([lines[0], lines.slice(2)], [unused, ["own"]]);
  assert.match(
    lines[1],
    /^let own = camera\(position=\[0, 0, 4\], target=\[0, 0, 0\], fov=[\d.]+deg, up=\[1, 1, 0\]\)$/,
  );
});

test("the view is written as a camera, and it stops above a floor", async (t) => {
  const heightAfterTurning = async (floor) => {
    const page = await open(t, `${oneRay}box(0.5).paint(#f40)\nsun(direction=[1, 2, 3])\n${floor}`);
    for (const key of ["ArrowLeft", "-", ...Array(12).fill("ArrowUp")]) await page.locator("canvas").press(key);
    const seen = await look(page);
    await click(page, "Keep view");
    await editorOf(page).getByText("camera").waitFor();
    const text = await textOf(page);
    // A floor fades out at a distance that follows the scene's own camera.
    if (!floor) assertShows(seen, write("scene.sdf", text));
    return Number(/position=\[[^,]+, ([^,]+),/.exec(text)[1]);
  };
  assert.ok((await heightAfterTurning("")) < -1);
  const height = await heightAfterTurning("plane(offset=-0.5)");
  assert.ok(height > -0.5 && height < 0, `${height}`);
});

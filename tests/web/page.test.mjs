// `--target html`, opened from disk.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  assertShows,
  copiedBy,
  difference,
  folder,
  look,
  native,
  newProfile,
  pngOf,
  resizeCanvas,
  root,
  savedBy,
  setParam,
  write,
} from "./support.mjs";

const scene = `// </script><b id="injected"> <!-- & "quoted" 한글
param radius = 0.3 in [0.1, 0.8]
param shift = [1, 0, 0] in [-1, 1]
param tint = #e33 in [0, 1]
param big = false
camera(position=[0, 0, 5], target=[0, 0, 0], fov=40deg)
sphere(radius).translate(shift).paint(tint)
box(if big then 0.7 else 0.5).translate(-1, 0, 0.5)
quality(antialias=1)
`;

/** Stands in for a driver that compiles until `finishCompiling()` is called. */
function slowDriver() {
  const methods = WebGL2RenderingContext.prototype;
  const { getSyncParameter } = methods;
  methods.getSyncParameter = () => methods.UNSIGNALED;
  window.finishCompiling = () => void Object.assign(methods, { getSyncParameter });
}

async function open(t, text, { name = "scene.sdf", first, ...options } = {}) {
  const file = write(name, text);
  assert.equal(native(file, "--target", "html", "-o", "page.html").status, 0);
  const page = await (await newProfile(t, options)).newPage();
  if (first) await page.addInitScript(first);
  await page.goto(pathToFileURL(join(folder, "page.html")).href);
  if (!options.viewport) await resizeCanvas(page);
  return { page, file };
}

async function drag(page, ...moves) {
  const { x, y } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + 100, y + 10);
  await page.mouse.down();
  for (const [across, down] of moves) await page.mouse.move(x + 100 + across, y + 10 + down);
  await page.mouse.up();
}

test("the page draws, slides, orbits and copies, and keeps the user's text as text", async (t) => {
  const name = "<img src=x> & 'a'.sdf";
  const { page, file } = await open(t, scene, { name });
  const edits = ["-Dradius=0.75", "-Dshift=[1, 0.5, 0]", "-Dtint=#36c", "-Dbig=true"];
  const first = await look(page);
  assertShows(first, file);
  assert.ok(difference(first, file, ...edits) > 3);

  await setParam(page, "radius", "0.75");
  await page.getByRole("slider", { name: "shift.y" }).fill("150");
  await page.getByLabel("tint").fill("#3366cc");
  await page.getByLabel("big").check();
  const slid = await look(page);
  assertShows(slid, file, ...edits);
  assertShows(slid, write("copied.glsl", await copiedBy(page, "Copy for Shadertoy")));
  assertShows(await savedBy(page, "Save picture"), file, ...edits);

  await drag(page, [-40, 0]);
  await page.mouse.wheel(0, 600);
  assertShows(await look(page), file, ...edits, "--camera", "position=[10, 0, 0], target=[0, 0, 0], fov=40deg");
  assert.equal(await page.title(), name);
  assert.equal(await page.locator("pre").textContent(), scene);
  assert.equal(await page.locator("b, img").count(), 0);
  assert.equal(await page.evaluate(() => performance.getEntriesByType("resource").length), 0);
});

test("the page runs a scene's buffers and textures, through a resize and a slider", async (t) => {
  const { page, file } = await open(
    t,
    `param size = 1 in [0.5, 1.5]
    smin([sphere(size * (0.08 + 0.08 * random(i, 3))).translate(4 * random(i) - 2, 0.3 + random(i, 1), 4 * random(i, 2) - 2)
      .paint([random(i, 4), random(i, 5), 0.3]) for i in range(300)], k=0.1)
    plane()
    camera(position=[3, 4, 5], target=[0, 0.5, 0])
    quality(antialias=1)`,
  );
  assert.match(await page.content(), /sdfcTables/);
  await resizeCanvas(page, 120, 90);
  await look(page);
  await resizeCanvas(page);
  assert.ok(difference(await look(page), file, "--single-tab") < 1);
  await setParam(page, "size", "1.5");
  assert.ok(difference(await look(page), file, "--single-tab", "-Dsize=1.5") < 1);
});

test("the page goes on improving a picture at rest, and a scene may keep the drag for itself", async (t) => {
  const text = `box_frame(1, 0.02).rotate(1, 1, 0).paint(#fff)
    background(#000)
    camera(position=[0, 0, 6], target=[0, 0, 0], orbit=false)\n`;
  const { page, file } = await open(t, text);
  const rested = await look(page);
  const fine = write("fine.sdf", `${text}quality(antialias=8)`);
  const [toFine, toFirst] = [fine, file].map((other) => difference(rested, other, "--threshold", "32"));
  assert.ok(toFine < 0.4 * toFirst, `${toFine}% and ${toFirst}%`);
  await drag(page, [-40, 0]);
  assert.deepEqual(await look(page), rested);
});

test("the page adds up paths while it rests", async (t) => {
  const { page, file } = await open(
    t,
    `sphere(1).paint(material(transmission=1))
    light(sphere(0.5).translate(2, 2, 0), 9)
    plane(offset=-1)
    post(bloom=1)
    quality(render="path", denoise=false)`,
    { viewport: { width: 640, height: 40 } },
  );
  await page.locator(".paths").filter({ hasText: "paths" }).waitFor();
  const eighth = pngOf(
    await page.evaluate(() => {
      const [canvas, count] = [document.querySelector("canvas"), document.querySelector(".paths")];
      canvas.style = "width: 160px; height: 90px";
      return new Promise((done) => {
        // One frame may be drawn at the new size before the count starts again.
        let hasRestarted = false;
        const check = () => {
          hasRestarted ||= count.textContent === "";
          if (hasRestarted && canvas.width === 160 && count.textContent === "8 paths a pixel") done(canvas.toDataURL());
        };
        new MutationObserver(check).observe(count, { childList: true });
      });
    }),
  );
  const [same, fewer] = ["8", "1"].map((paths) => difference(eighth, file, "--paths", paths));
  assert.ok(same < 2 && fewer > 10, `${same}% and ${fewer}%`);
});

test("a control shows the value in use, and reaches the end of its range", async (t) => {
  const { page } = await open(
    t,
    `param count = 4 in [1, 10] step 2
    param large = 12345 in [0, 20000]
    param lean = 0 in [-45deg, 45deg] step 5deg
    param turn = 0 in [0, 180deg] step 45deg
    param tint = #888 in [0.2, 0.5]
    box(count + large).rotate(lean, turn, 0).paint(tint)`,
  );
  const shown = (name) => page.getByLabel(`The value of ${name}`).inputValue();
  const press = (name, key) => page.getByRole("slider", { name }).press(key);
  assert.deepEqual(await Promise.all(["count", "large", "lean"].map(shown)), ["4", "12345", "0°"]);
  await press("lean", "ArrowRight");
  assert.equal(await shown("lean"), "5°");
  await press("lean", "ArrowLeft");
  assert.equal(await shown("lean"), "0°");
  await press("turn", "End");
  assert.equal(await shown("turn"), "180°");
  await page.getByLabel("tint").fill("#ff0000");
  assert.equal(await page.getByLabel("tint").inputValue(), "#bc7c7c");
  assert.match(await page.locator("#status").textContent(), /outside the range of tint/);
});

test("settings and the time come back with Back, and with a link", async (t) => {
  const { page, file } = await open(t, `${scene}sphere(0.3).translate(0, sin(time), 1)`);
  const check = async () => {
    await resizeCanvas(page);
    assertShows(await look(page), file, "-Dradius=0.7", "--time", "1.5");
    assert.equal(await page.getByLabel("The value of radius").inputValue(), "0.7");
  };
  await setParam(page, "radius", "0.7");
  await page.getByRole("slider", { name: "Time" }).fill("1.5");
  const link = await copiedBy(page, "Copy link");
  await page.waitForURL(link);
  await page.goto("about:blank");
  await page.goBack();
  await check();
  await page.goto("about:blank");
  await page.goto(link);
  await check();
});

const fromAbove = scene.replace("[0, 0, 5]", "[0, 3, 4]");
const camera = (position) => `position=[${position}], target=[0, 0, 0], fov=40deg`;

test("a drag counts the same while the shader is still compiling", async (t) => {
  const { page, file } = await open(t, fromAbove, { first: slowDriver });
  await drag(page, [0, 75], [0, 30]);
  await page.evaluate(() => finishCompiling());
  assertShows(await look(page), file, "--camera", camera("0, 0, 5"));
});

test("a camera that a link puts past the top comes straight back", async (t) => {
  const { page, file } = await open(t, fromAbove);
  await page.goto(`${page.url()}#v=1&camera=0_9_0`);
  await look(page);
  await drag(page, [0, -45]);
  assertShows(await look(page), file, "--camera", camera("0, 0, 5"));
});

test("the camera comes straight back from the top, follows keys, and resets", async (t) => {
  const { page, file } = await open(t, fromAbove);
  await look(page);
  await drag(page, [0, 75], [0, 30]);
  assertShows(await look(page), file, "--camera", camera("0, 0, 5"));
  await page.getByRole("button", { name: "Reset view" }).click();
  assertShows(await look(page), file);
  await page.locator("canvas").press("ArrowLeft");
  assertShows(await look(page), file, "--camera", camera("4 * sin(0.1), 3, 4 * cos(0.1)"));
  await page.locator("canvas").press("Home");
  assertShows(await look(page), file);
});

test("on a phone, a long name leaves room for a slider that a finger can hit", async (t) => {
  const name = "the_radius_of_the_only_sphere_that_there_is_in_this_scene";
  const { page } = await open(t, `param ${name} = 1 in [0, 2]\nsphere(${name})`, {
    viewport: { width: 390, height: 500 },
  });
  const { x, width, height } = await page.getByRole("slider", { name }).boundingBox();
  assert.ok(x + width <= 390 && width >= 140 && height >= 44, JSON.stringify({ x, width, height }));
});

test("without a clipboard, the text to copy is fresh and the source stays", async (t) => {
  const { page } = await open(t, scene);
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  for (const radius of ["0.4", "0.6"]) {
    await setParam(page, "radius", radius);
    await page.getByRole("button", { name: "Copy for Shadertoy" }).click();
    assert.ok((await page.getByLabel("The text to copy").inputValue()).includes(`radius = float(${radius}0`));
    await page.getByRole("button", { name: "Close" }).click();
  }
  assert.equal(await page.locator("pre").textContent(), scene);
});

test("the page has its images whole, its channels' previews, and the keys", async (t) => {
  const material = join(root, "examples/material");
  const { page, file } = await open(
    t,
    `let [label, video] = [image("${material}/label.png"), channel(0, preview="${material}/label.png")]
    box(1, 0.5, 0.1).paint(p => if key("space") then video(p.xy + 0.5) else label(p.xy / [2, 1] + 0.5))
    background(image("${material}/sky.exr"))
    quality(antialias=1)`,
  );
  assertShows(await look(page), file);
  await page.locator("canvas").focus();
  await page.keyboard.down("Space");
  const held = await look(page);
  assert.ok(difference(held, file) > 3);
  assert.ok(difference(held, file, "--keys", "space") < 1);
});

test("a 2D page moves to a sound file", async (t) => {
  const { page } = await open(t, "rect(1).scale(99).paint([step(0.5, audio(0.196)), 0, 0])\ncamera(height=1)");
  // A second of a tone at that frequency, as 8-bit WAV at 8 kHz.
  const header = Buffer.from(
    "52494646641f000057415645666d74201000000001000100401f0000401f00000100080064617461401f0000",
    "hex",
  );
  const tone = Buffer.alloc(8000).map((_, i) => 128 + 100 * Math.sin((2 * Math.PI * 2250 * i) / 8000));
  const redOf = () =>
    page.evaluate(() => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(document.querySelector("canvas"), 0, 0, 1, 1);
      return context.getImageData(0, 0, 1, 1).data[0];
    });
  await page.getByRole("button", { name: "Sound file" }).waitFor();
  assert.equal(await redOf(), 0);
  await page.locator("canvas").click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "tone.wav", mimeType: "audio/wav", buffer: Buffer.concat([header, tone]) });
  for (let tries = 0; (await redOf()) < 255; tries++) {
    assert.ok(tries < 200);
    await page.waitForTimeout(100);
  }
});

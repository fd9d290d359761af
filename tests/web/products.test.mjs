// What people take away from the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ball, click, downloaded, open, replaceText } from "./studio.mjs";
import { assertShows, copiedBy, native, run, savedBy, setParam, typeInto, write } from "./support.mjs";

async function ask(page, ending, fields) {
  await click(page, "Download");
  await page.getByRole("button", { name: ending }).click();
  await page.locator("#picturing").waitFor();
  for (const [label, value] of Object.entries(fields)) {
    const field = page.locator("#picturing").getByLabel(label, { exact: true });
    await (value === true ? field.check() : typeInto(field, `${value}`));
  }
}

async function pictured(page, ending, fields) {
  await ask(page, ending, fields);
  return savedBy(page, /^Save$/);
}

const decoded = (file, ...flags) =>
  run("ffmpeg", ["-v", "error", "-i", file, ...flags, "-"], { encoding: "buffer" }).stdout;

test("copies and downloads are of the document as it is", async (t) => {
  const page = await open(t);
  const text = ball.replace("0.5", "0.8");
  const file = write("linked.sdf", text);
  await setParam(page, "size", "0.8");
  assert.equal(await copiedBy(page, "Copy for Shadertoy"), native(file).stdout);
  assert.equal(`${await downloaded(page, ".html")}`, native(file, "--target", "html").stdout);
  assert.equal(`${await downloaded(page, ".sdf")}`, text);
  assert.equal(`${(await downloaded(page, ".glb")).subarray(0, 4)}`, "glTF");
  assert.equal(`${(await downloaded(page, ".3mf")).subarray(0, 2)}`, "PK");
  await click(page, "Shader");
  await page.locator("#copy-tab").waitFor();
  await setParam(page, "size", "0.5");
  assert.equal(await copiedBy(page, "Copy"), native(write("linked.sdf", ball)).stdout);
});

test("a scene with an error gives nothing, and says so", async (t) => {
  const page = await open(t);
  await replaceText(page, "spere(1)");
  await click(page, "Copy for Shadertoy");
  await page.locator("#warning").getByText("error").waitFor();
  await click(page, "Dismiss");
  await ask(page, ".png", {});
  await page.locator("#picturing").getByRole("button", { name: "Save" }).click();
  await page.locator("#warning").getByText("error").waitFor();
  await replaceText(page, "sphere(1)");
  await page.locator("#warning").waitFor({ state: "hidden" });
});

test("a mesh leaves out the floor, and one that cannot be made says why", async (t) => {
  const page = await open(t, "sphere(0.8); plane(offset=-0.5)");
  const stl = await downloaded(page, ".stl");
  assert.equal(stl.length, 84 + 50 * stl.readUInt32LE(80));
  for (let at = 96; at < stl.length; at += 50)
    assert.ok(Math.abs(Math.hypot(...[0, 4, 8].map((part) => stl.readFloatLE(at + part))) - 0.8) < 0.01);
  await replaceText(page, "plane()");
  await click(page, "Download");
  await page.getByRole("button", { name: ".stl" }).click();
  await page.locator("#warning").getByText("endless").waitFor();
});

test("a still has any size, and may have alpha", async (t) => {
  const page = await open(t);
  const wide = await pictured(page, ".png", { Width: 2500, Height: 40 });
  assert.deepEqual([wide.readUInt32BE(16), wide.readUInt32BE(20)], [2500, 40]);
  assertShows(wide, write("scene.sdf", ball));
  const clear = write("clear.png", await pictured(page, ".png", { Width: 64, Height: 64, "Clear background": true }));
  const pixels = decoded(clear, "-f", "rawvideo", "-pix_fmt", "rgba");
  assert.deepEqual([pixels[3], pixels[4 * (32 * 64 + 32) + 3]], [0, 255]);
});

test("a video is one turn of the loop, and can be stopped", async (t) => {
  const page = await open(t);
  await replaceText(
    page,
    "circle(1).translate(x=8 * time - 2).paint(#fff)\nbackground(#000)\ncamera(target=[0, 0], height=6)",
  );
  await typeInto(page.getByLabel("Loop after seconds"), "0.5");
  await page.keyboard.press("Enter");
  const video = write("film.mp4", await pictured(page, ".mp4", { Width: 96, Height: 96, "Frames a second": 10 }));
  const frames = decoded(video, "-f", "rawvideo", "-pix_fmt", "gray");
  assert.equal(frames.length, 5 * 96 * 96);
  for (let i = 0; i < 5; i++) {
    const row = [...frames.subarray((i * 96 + 48) * 96).subarray(0, 96)];
    const middle = (row.findIndex((x) => x > 128) + row.findLastIndex((x) => x > 128) + 1) / 2;
    assert.ok(Math.abs(middle - (48 + 16 * (0.8 * i - 2))) <= 1.5, `frame ${i} has it at ${middle}`);
  }
  await ask(page, ".mp4", { Seconds: 3000 });
  await page.locator("#picturing").getByRole("button", { name: "Save" }).click();
  await page.locator("#busy").getByText("video").waitFor();
  await click(page, "Stop");
  await page.locator("#busy").waitFor({ state: "hidden" });
});

test("paths add up and outlast a click, and the tabs are copied step by step", async (t) => {
  const page = await open(t);
  await click(page, "Path tracing");
  const paths = async () =>
    Number.parseInt(await page.getByText("paths a pixel", { exact: false }).first().textContent(), 10);
  await page.getByText(/^\d\d+ paths a pixel/).waitFor();
  await page.locator("canvas").click({ position: { x: 3, y: 3 } });
  await page.getByLabel("The scene's name").fill("other");
  await page.locator("#busy").waitFor({ state: "hidden" });
  await page.waitForTimeout(100);
  assert.ok((await paths()) >= 10);

  await click(page, "Copy for Shadertoy");
  const { renderpass } = JSON.parse(native(write("other.sdf", ball), "--target", "tabs", "--render", "path").stdout);
  assert.ok(renderpass.length > 1);
  for (const { name, code } of renderpass) {
    await click(page, `Copy ${name}`);
    await page.getByRole("button", { name: `Copy ${name}: done` }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), code);
  }
  assert.match(await page.locator("#steps").textContent(), /iChannel0. Choose Misc, and Buffer A/);
});

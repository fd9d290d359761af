// Saved work, links and projects.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { ball, click, downloaded, editorOf, linkTo, oneRay, open, replaceText, site, textOf } from "./studio.mjs";
import { assertShows, copiedBy, look, newProfile, resizeCanvas, root, setParam, write } from "./support.mjs";

const nameOf = (page) => page.getByLabel("The scene's name");

/** By opening each from the gallery. */
async function savedTexts(page) {
  const texts = [];
  for (let i = 0, count = 1; i < count; i++) {
    await click(page, "Gallery");
    const cards = page.locator("#saved .card");
    await cards.first().waitFor();
    count = await cards.count();
    await cards.nth(i).click();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    texts.push(await textOf(page));
  }
  return texts;
}

test("work survives a reload, a link, an example and a second tab", async (t) => {
  const page = await open(t);
  const mine = `${ball.replace("0.5", "0.9")}\n// mine 한글`;
  await replaceText(page, mine.replace("0.9", "0.5"));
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
  await editorOf(page).getByText("smin").first().waitFor();
  assert.equal(await textOf(page), readFileSync(join(root, "examples/blob.sdf"), "utf8"));

  const texts = await savedTexts(page);
  for (const text of [`${mine}!`, "box(2)", "box(3)"]) assert.ok(texts.includes(text), text);
});

test("the same text with other settings is another document, and a tab that only looks overwrites nothing", async (t) => {
  const page = await open(t);
  const second = await page.context().newPage();
  await second.goto(site.url);
  await editorOf(second).getByText("sphere").waitFor();
  await page.bringToFront();
  await setParam(page, "size", "0.9");
  await nameOf(page).fill("mine");
  await page.reload();
  await second.bringToFront();
  await second.locator("canvas").press("ArrowLeft");
  await second.reload();
  await second.goto(linkTo(ball.replace("0.5", "0.9"), "&camera=1_0_0"));
  await editorOf(second).getByText("0.9").waitFor();
  await second.close();
  await page.reload();
  await editorOf(page).getByText("0.9").waitFor();
  assert.equal(await nameOf(page).inputValue(), "mine");
  assert.equal((await savedTexts(page)).length, 3);
});

test("a link and saved work that release eea78b4 made open whole", async (t) => {
  const { link, storage } = JSON.parse(readFileSync(join(root, "tests/web/made_by_version_1.json"), "utf8"));
  const [yaw, pitch, zoom] = new URLSearchParams(link).get("camera").split("_").map(Number);
  assert.ok(yaw !== 0 && pitch === 0 && zoom !== 0);
  const position = [Math.sin(yaw), 0, Math.cos(yaw)].map((x) => 8 * 2 ** -zoom * x);
  const same = `${oneRay}box(1.5).rotate_y(2).paint(#f00)\ncamera(position=[${position}], target=[0, 0, 0])`;
  const page = await (await newProfile(t)).newPage();
  const check = async () => {
    await resizeCanvas(page);
    await editorOf(page).getByText("1.5").waitFor();
    assertShows(await look(page), write("scene.sdf", same));
    assert.equal(await nameOf(page).inputValue(), "old box");
    assert.match(await textOf(page), /한글/);
  };
  await page.goto(`${site.url}#${link}`);
  await check();
  const shared = await copiedBy(page, "Share");
  await page.goto(`${site.url}icon.svg`);
  await page.evaluate((entries) => {
    localStorage.clear();
    sessionStorage.clear();
    Object.assign(localStorage, entries);
  }, storage);
  await page.goto(site.url);
  await check();
  await page.goto("about:blank");
  await page.goto(`${shared.replaceAll("&", "&amp;")}).`);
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
    [linkTo(ball).replace("v=1", "v=3"), "newer"],
    [linkTo(ball).split("&scene")[0], "cut short"],
  ]) {
    await page.goto("about:blank");
    await page.goto(link);
    await page.locator("#warning").getByText(says).waitFor();
    await editorOf(page).getByText("words").waitFor();
  }
});

test("dropped files are used, kept, zipped, and linked as far as they fit", async (t) => {
  const text = `${oneRay}import "parts.sdf"\npeg.paint(p => image("label.png")(p.xy))`;
  const files = {
    "parts.sdf": Buffer.from("\uFEFFlet peg = box(1, 0.5, 0.2)\r\n"),
    "label.png": readFileSync(join(root, "examples/material/label.png")),
  };
  for (const [name, bytes] of Object.entries(files)) write(name, bytes);
  const check = async (page) => {
    await resizeCanvas(page);
    await page.getByRole("button", { name: "label.png" }).waitFor();
    assertShows(await look(page), write("scene.sdf", text));
  };
  const page = await open(t);
  await page.evaluate(
    (all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of all) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
    },
    Object.entries(files).map(([name, bytes]) => [name, [...bytes]]),
  );
  await replaceText(page, text);
  await check(page);
  await page.reload();
  await check(page);

  const zip = await downloaded(page, ".zip");
  assert.equal(strFromU8(unzipSync(zip)["linked.sdf"]), text);
  const link = await copiedBy(page, "Share");
  await page.locator("#warning").getByText("label.png").waitFor();
  const other = await (await newProfile(t)).newPage();
  await other.goto(link);
  await other.locator("#warning").getByText("label.png").waitFor();
  await other.getByRole("button", { name: "parts.sdf", exact: true }).waitFor();
  await other.locator("#file-picker").setInputFiles(write("project.zip", zip));
  await other.locator("#warning").waitFor({ state: "hidden" });
  await check(other);
});

test("a dropped scene opens with its files, whose tabs all show", async (t) => {
  const page = await open(t);
  const names = ["first", "second", "third", "fourth", "fifth"].map((name) => `${name}_part.sdf`);
  const text = `import "${names[0]}"\nring(1)`;
  const parts = names.map((name) => write(name, "fn ring(r) = torus(r, 0.2)"));
  await page.locator("#file-picker").setInputFiles([...parts, write("hoop.sdf", text)]);
  await page.getByText("Opened hoop.sdf").waitFor();
  assert.equal(await textOf(page), text);
  const pane = await page.locator("#writing").boundingBox();
  for (const name of names) {
    const tab = await page.getByRole("button", { name, exact: true }).boundingBox();
    assert.ok(tab.x + tab.width <= pane.x + pane.width, name);
  }
});

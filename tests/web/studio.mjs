// What the playground's tests share.
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { built, look, newProfile, resizeCanvas, savedBy, serve } from "./support.mjs";

export const site = await serve(join(built, "web"));
// Otherwise the picture goes on improving, past the one that sdfview writes.
export const oneRay = "quality(antialias=1)\n";
export const ball = `${oneRay}param size = 0.5 in [0.1, 1]
sphere(size).paint(#f40)
camera(position=[0, 0, 4], target=[0, 0, 0])`;
export const linkTo = (text, more = "") =>
  `${site.url}#v=1&name=linked&scene=${deflateSync(text).toString("base64url")}${more}`;
export const editorOf = (page) => page.getByLabel("The scene's source");
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** With a small canvas. */
export async function open(t, text = ball, options = {}) {
  const page = await (await newProfile(t, options)).newPage();
  await page.goto(linkTo(text));
  await resizeCanvas(page);
  await look(page);
  return page;
}

export async function replaceText(page, text) {
  await editorOf(page).press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(text);
}

export async function textOf(page) {
  return (await editorOf(page).locator(".cm-line").allTextContents()).join("\n");
}

export async function downloaded(page, ending) {
  await click(page, "Download");
  return savedBy(page, ending);
}

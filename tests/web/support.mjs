import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const built = resolve(process.env.SDFC_BUILD ?? join(root, "build"));
export const folder = mkdtempSync(join(tmpdir(), "sdfc web-"));
const cleanUps = [() => rmSync(folder, { recursive: true })];
after(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

export function write(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, ...options });
}

export const native = (...args) => run(join(built, "bin/sdfc"), args);

/** The percentage of pixels in which a picture differs from sdfview's of a file. */
export function difference(png, file, ...flags) {
  const size = `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`;
  const args = [file, "--size", size, "--compare", write("seen.png", png), "--tolerance", "100", ...flags];
  const { status, stdout, stderr } = run(join(built, "bin/sdfview"), args);
  assert.equal(status, 0, stderr);
  return Number(/([\d.]+)%/.exec(stdout + stderr)[1]);
}

export function assertShows(png, file, ...flags) {
  const percentage = difference(png, file, ...flags);
  assert.ok(percentage < 0.5, `${percentage}% of the pixels differ`);
}

const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
const inFirefox = process.env.SDFC_BROWSER === "firefox";
const patience = Number(process.env.SDFC_PATIENCE ?? 120_000);
const downloads = join(folder, "downloads");
mkdirSync(downloads);

function launch() {
  // Headless, Firefox has no WebGL, so it needs a display.
  if (inFirefox)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: pathOf("firefox-esr"),
      headless: false,
      downloadsPath: downloads,
      firefoxUserPrefs: {
        "webgl.force-enabled": true,
        "browser.download.alwaysOpenPanel": false,
        "dom.events.testing.asyncClipboard": true,
      },
    });
  return chromium.launch({
    executablePath: process.env.SDFC_CHROMIUM ?? pathOf("chromium"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"],
    // Even headless, Chromium loses WebGL to a DISPLAY that it cannot open.
    env: { ...process.env, DISPLAY: undefined },
  });
}

let browser;

/** A new profile. A script error on any of its pages fails the test. */
export async function newProfile(test, options = {}) {
  if (!browser) {
    browser = await launch();
    cleanUps.push(() => browser.close());
  }
  const permissions = inFirefox ? [] : ["clipboard-read", "clipboard-write"];
  const profile = await browser.newContext({ viewport: { width: 800, height: 500 }, permissions, ...options });
  profile.setDefaultTimeout(patience);
  const errors = [];
  profile.on("weberror", (event) => errors.push(event.error().stack));
  test.after(async () => {
    await profile.close();
    assert.deepEqual(errors, []);
  });
  return profile;
}

/** Serves a folder under a path of its own. `served` gets each file's bytes. */
export async function serve(site) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const served = new Map();
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const file = join(site, path.slice("/site/".length) || "index.html");
    if (!path.startsWith("/site/") || !existsSync(file)) return response.writeHead(404).end();
    served.set(file, readFileSync(file));
    response.writeHead(200, { "content-type": types[extname(file)] ?? "application/octet-stream" });
    response.end(served.get(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}/site/`, served };
}

export const pngOf = (dataUrl) => Buffer.from(dataUrl.split(",")[1], "base64");

export function resizeCanvas(page, width = 160, height = 90) {
  return page.locator("canvas").evaluate(
    (canvas, size) => {
      Object.assign(canvas.style, size, { flex: "none", inset: "auto 0 0 auto" });
    },
    { width: `${width}px`, height: `${height}px` },
  );
}

/** The picture, once it rests. */
export async function look(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.waitForFunction(
    () => document.querySelector("canvas").ariaBusy === "false" && document.getElementById("busy")?.hidden !== false,
  );
  return pngOf(await page.locator("canvas").evaluate((canvas) => canvas.toDataURL()));
}

/** With real keys, since Firefox tells of no change after `fill`. */
export async function typeInto(field, text) {
  // Keys pressed on a hidden field go to whatever has the focus.
  await field.waitFor();
  await field.press("ControlOrMeta+a");
  await field.press("Backspace");
  await field.pressSequentially(text);
}

export async function setParam(page, name, text) {
  const field = page.getByLabel(`The value of ${name}`, { exact: true });
  await typeInto(field, text);
  await field.press("Enter");
}

/** Clicks, and gives what that copied. */
export async function copiedBy(page, button) {
  await page.evaluate(() => document.getElementById("status").replaceChildren());
  await page.getByRole("button", { name: button, exact: true }).click();
  await page.getByRole("status").getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Firefox tells Playwright nothing of a link's download. */
async function nextDownload() {
  for (let tries = 0; tries < patience / 100; tries++) {
    await setTimeout(100);
    const files = readdirSync(downloads).map((name) => join(downloads, name));
    if (files.length !== 1 || files[0].endsWith(".part")) continue;
    // Firefox first makes an empty file, and deletes it at once.
    if (!statSync(files[0], { throwIfNoEntry: false })?.size) continue;
    const bytes = readFileSync(files[0]);
    rmSync(files[0]);
    return bytes;
  }
  assert.fail(`not one download, but [${readdirSync(downloads)}]`);
}

/** Clicks, and gives the file that it saved. */
export async function savedBy(page, button) {
  if (inFirefox) {
    await page.getByRole("button", { name: button }).click();
    return nextDownload();
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  return readFileSync(await download.path());
}

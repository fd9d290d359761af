// node tests/web/speed.mjs times the playground's worker in Chromium, from a text to its shader.
import { join } from "node:path";
import { test } from "node:test";
import { built, newProfile, serve } from "./support.mjs";

const member = `(if i % 2 == 0 then box(0.2) else sphere(0.2 + 0.1 * random(i))).rotate(i, 2 * i, 0)
  .translate(4 * random(i, 1), random(i, 2), 4 * random(i, 3)).paint(hsv(random(i, 4), 0.7, 0.9))`;
const scenes = {
  scattered: `[${member} for i in range(50)]\nplane()`,
  blended: `smin([${member} for i in range(50)], k=0.2)\nplane()`,
  "cut from a slab": `subtract(box(4, 0.5, 4), [${member} for i in range(50)])`,
  "blended, then halved": `smin([${member} for i in range(50)], k=0.2) - box(2, 2, 5)`,
  shining: `light(union([${member} for i in range(50)]), 3)\nplane()`,
};

test("milliseconds for 50 shapes", async (t) => {
  const page = await (await newProfile(t)).newPage();
  await page.goto(`${(await serve(join(built, "web"))).url}icon.svg`);
  for (const [name, text] of Object.entries(scenes)) {
    const times = await page.evaluate(async (source) => {
      const worker = new Worker("worker.js");
      worker.postMessage(await WebAssembly.compile(await (await fetch("light.wasm")).arrayBuffer()));
      const all = [];
      for (let id = 0; id < 21; id++) {
        const start = performance.now();
        worker.postMessage({ id, method: "compile", parameters: [source, { forViewer: true }] });
        const { data } = await new Promise((done) => worker.addEventListener("message", done, { once: true }));
        if (!data.value.ok) throw new Error(data.value.diagnostics[0].text);
        all.push(Math.round(performance.now() - start));
      }
      return all;
    }, text);
    t.diagnostic(`${name}: first ${times[0]}, then a median of ${times.slice(1).sort((a, b) => a - b)[10]}`);
  }
});

// Scenes inside other programs: queries, and SdfMesh.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { pageWith, sdfc } from "./installed.mjs";
import { built, newProfile, root, serve, write } from "./support.mjs";

const { load } = sdfc;
const { SdfMesh, THREE } = await import(
  pathToFileURL(write("game.js", 'export { SdfMesh } from "sdfc/three"; export * as THREE from "three";'))
);

function assertNear(got, wanted, tolerance = 1e-4) {
  const differences = [wanted].flat().map((x, i) => Math.abs(x - [got].flat()[i]));
  assert.ok(Math.max(...differences) < tolerance, `${got} is not ${wanted}`);
}

test("queries give true distances, at any time and params", async () => {
  const scene = await load('import "egg.sdf"\nparam r = 1 in [0.5, 2]\negg(r).translate(x=time)', {
    files: { "egg.sdf": "fn egg(r) = sphere(r).scale([1, 3, 1])" },
  });
  assert.ok(scene.field([0, 5, 0]) < 1);
  const { point, normal, distance } = scene.closest([0, 5, 0]);
  assertNear([...point, ...normal, distance], [0, 3, 0, 0, 1, 0, 2]);
  const later = { time: 10, params: { r: 7 } };
  assertNear(scene.closest([10.5, 0, 0], later).distance, -1.5);
  assertNear(scene.raycast([0, 0, 0], [5, 0, 0], later).point, [8, 0, 0]);
  assertNear(scene.bounds(later).max, [12, 6, 2], 0.1);
  assertNear(scene.raycast([0, 0, 0], [5, 0, 0]).distance, 1);
  assert.equal(scene.raycast([0, 0, 5], [0, 0, 1]), null);
});

test("a fault in a scene or in a query names its cause", async () => {
  await assert.rejects(load("spere(1)"), (error) => /unknown name/.test(error) && error.diagnostics[0].line === 1);
  await assert.rejects(load("fn f(n) = f(n)\nf(1)"), /recursion/);
  const scene = await load("param n = 2\n[sphere(1).translate(x=i) for i in range(n)]");
  assert.throws(() => scene.field([0, 0]), /three numbers/);
  assert.throws(() => scene.field([0, 0, 0], { params: { m: 1 } }), /no param `m`/);
  assert.throws(() => scene.field([0, 0, 0], { params: { n: 3 } }), /folded in/);
  const flat = await load("circle(1)");
  assertNear(flat.closest([3, 0, 0]).distance, 2);
  assert.throws(() => new SdfMesh(flat), /extrude/);
});

test("a Raycaster meets an SdfMesh through its matrix, within near and far", async () => {
  const mesh = new SdfMesh(await load("sphere(1).translate(y=time)"));
  mesh.time = 5;
  mesh.position.set(10, -5, 0);
  mesh.scale.set(1, 1, 3);
  mesh.updateMatrixWorld();
  const hitsFrom = (x, ...range) =>
    new THREE.Raycaster(new THREE.Vector3(x, 0, 9), new THREE.Vector3(0, 0, -1), ...range).intersectObject(mesh);
  const [{ distance, point, normal, object }] = hitsFrom(10.6);
  assertNear([distance, ...point, ...normal], [6.6, 10.6, 0, 2.4, 0.6, 0, 0.8]);
  assert.equal(object, mesh);
  assert.deepEqual([hitsFrom(11.005), hitsFrom(10, 0, 5), hitsFrom(10, 13)], [[], [], []]);
  assertNear(new THREE.Box3().setFromObject(mesh).max.toArray(), [11, 1, 3], 0.1);
  mesh.time = 6;
  assertNear(new THREE.Box3().setFromObject(mesh).max.y, 2, 0.1);
});

test("an SdfMesh matches a MeshStandardMaterial within 3%, shadows and all", async (t) => {
  const page = await pageWith(t, "beside_meshes.js");
  await page.waitForFunction(() => window.colorOf);
  const plain = (await page.evaluate(() => window.caseNames)).map((name) => [name, {}]);
  for (const [name, settings] of [
    ...plain,
    ["sun", { logarithmicDepthBuffer: true }],
    ["sun", { reversedDepthBuffer: true }],
  ]) {
    const pictures = await page.evaluate((given) => window.drawBoth(...given), [name, settings]);
    const [own, mesh, neither] = pictures.map((text) => Buffer.from(text, "base64"));
    const gap = (a, b, at) => Math.max(...[0, 1, 2].map((part) => Math.abs(a[at + part] - b[at + part]))) / 255;
    // Only the pixels that the shapes or their shadows change count.
    const gaps = [];
    for (let at = 0; at < own.length; at += 4)
      if (gap(mesh, neither, at) + gap(own, neither, at) > 0.02) gaps.push(gap(own, mesh, at));
    const mean = gaps.reduce((sum, x) => sum + x) / gaps.length;
    const outside = gaps.filter((x) => x > 0.03).length / gaps.length;
    const figures = `${name} ${Object.keys(settings)}: mean ${(100 * mean).toFixed(2)}%, ${(100 * outside).toFixed(1)}% of ${gaps.length} pixels past 3%`;
    t.diagnostic(figures);
    assert.ok(gaps.length > 4000 && mean < 0.01 && outside < 0.03, figures);
  }

  const files = { "label.png": [...readFileSync(join(root, "examples/material/label.png"))] };
  const labelled = 'box(1).paint(p => material(color=image("label.png")(p.xy + [0.5, 0.08]), unlit=true))';
  assertNear(await page.evaluate((given) => window.colorOf(...given), [labelled, files]), [0xfb, 0xf1, 0xd8], 4);
});

test("the example's balls come to lie in its dish", async (t) => {
  const page = await (await newProfile(t, { viewport: { width: 240, height: 160 } })).newPage();
  await page.addInitScript(() => {
    // The hook that three.js offers to its developer tools.
    window.__THREE_DEVTOOLS__ = new EventTarget();
    window.seen = [];
    window.__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => window.seen.push(detail));
  });
  await page.goto(`${(await serve(join(built, "web"))).url}three/index.html`);
  const handle = await page.waitForFunction(() => {
    const things = window.seen.find((own) => own.isScene)?.children ?? [];
    const dish = things.find(({ time }) => time > 2.5);
    const balls = things.filter(({ geometry }) => geometry?.type === "SphereGeometry");
    return dish && balls.map(({ position }) => dish.scene.closest(position.toArray(), dish).distance);
  });
  const distances = await handle.jsonValue();
  assert.equal(distances.length, 24);
  assert.ok(distances.every((x) => x > 0.1) && distances.filter((x) => x < 0.25).length > 15, `${distances}`);
});

// node tests/web/query_speed.mjs counts the npm package's queries in a second, on scenes of 20 shapes.
import { test } from "node:test";
import { sdfc } from "./installed.mjs";

const placed = (shape) => `[(${shape}).rotate(i, 2 * i, 0)
  .translate(4 * random(i, 1), random(i, 2), 4 * random(i, 3)) for i in range(20)]`;
const plain = "if i % 2 == 0 then box(0.25) else sphere(0.2 + 0.2 * random(i))";
const scenes = {
  "Balls and boxes": placed(plain),
  "Balls and boxes, unevenly scaled": placed(`(${plain}).scale([1.6, 0.6, 1])`),
  "In one blend": `smin(${placed(plain)}, k=0.2)`,
  "Cut from a slab": `subtract(box(2.5, 0.5, 2.5).translate(2, 0, 2), ${placed(plain)})`,
};
// Spread evenly through the scene's box, and a little beyond it.
const pointOf = (i) => [
  5 * ((i * 0.8191725) % 1) - 0.5,
  2 * ((i * 0.6710436) % 1) - 0.5,
  5 * ((i * 0.5497005) % 1) - 0.5,
];

function thousandsASecond(query) {
  let count = 0;
  for (let start = performance.now(), round = 0; round < 2; round++, start = performance.now())
    for (count = 0; count % 64 || performance.now() - start < 1000; count++) query(pointOf(count), count);
  return Math.round(count / 1000);
}

test("thousands of queries a second", async (t) => {
  for (const [name, text] of Object.entries(scenes)) {
    const scene = await sdfc.load(text);
    const rates = [
      thousandsASecond((p) => scene.field(p)),
      thousandsASecond((p) => scene.closest(p)),
      thousandsASecond((p, i) => scene.raycast(p, [Math.sin(i), Math.sin(2.3 * i), Math.cos(i)])),
    ];
    t.diagnostic(`${name}: field ${rates[0]}, closest ${rates[1]}, raycast ${rates[2]}`);
  }
});

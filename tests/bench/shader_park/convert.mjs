// node convert.mjs SOURCE TARGET writes the distance function that Shader Park makes of SOURCE, as
// `float park_surfaceDistance(vec3 p)`. Every global name gets that prefix, to live beside ours.
import { readFileSync, writeFileSync } from "node:fs";
import { sculptToGLSL, sculptureStarterCode } from "shader-park-core";

const [source, target] = process.argv.slice(2);
const result = sculptToGLSL(readFileSync(source, "utf8"));
if (result.error) throw result.error;

// Its library refers to these, though no distance function reads them.
const inputs =
  "float time;\nvec3 mouse;\nvec3 cameraPosition;\nvec4 worldPos;\nfloat stepSize;\n" +
  "int MAX_ITERATIONS;\nfloat STEP_SIZE_CONSTANT;\n";
const code = `${inputs}${sculptureStarterCode}${result.geoGLSL}\n`;
const definitions = code.matchAll(/^(?:const )?(?:struct|float|int|[bi]?vec\d|mat\d|\w*Material) +(\w+)/gm);
const names = new Set(Array.from(definitions, (match) => match[1]));
writeFileSync(
  target,
  code.replace(/(?<![.\w])\w+/g, (word) => (names.has(word) ? `park_${word}` : word)),
);

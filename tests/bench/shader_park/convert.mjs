// node convert.mjs SOURCE TARGET writes the distance function that Shader Park makes of SOURCE, as
// `float park_surfaceDistance(vec3 p)`. Every global name gets that prefix, to live beside ours.
import {readFileSync, writeFileSync} from "node:fs";
import {sculptToGLSL, sculptureStarterCode} from "shader-park-core";

const [source, target] = process.argv.slice(2);
const result = sculptToGLSL(readFileSync(source, "utf8"));
if (result.error) throw result.error;

const code = `float time;\nvec3 mouse;\n${sculptureStarterCode}${result.userGLSL}${result.geoGLSL}\n`;
const definitions = code.matchAll(/^(?:const )?(?:struct|float|int|[bi]?vec\d|mat\d|\w*Material) +(\w+)/gm);
const names = new Set(Array.from(definitions, match => match[1]));
writeFileSync(target, code.replace(/(?<![.\w])\w+/g, word => names.has(word) ? `park_${word}` : word));

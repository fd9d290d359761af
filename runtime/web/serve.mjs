// serve.mjs FOLDER serves it to this machine alone, until it is stopped.
import { context } from "esbuild";

const { port } = await (await context({})).serve({ servedir: process.argv[2], host: "127.0.0.1" });
console.log(`The playground is at http://localhost:${port}`);

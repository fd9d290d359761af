// node latency.mjs COMMAND... times a language server on a scene of 1,000 lines, over its standard input and output.
import { spawn } from "node:child_process";

const rounds = 50;
const lines = ["param size = 0.3 in [0.1, 1]"];
for (let i = 0; lines.length < 996; ++i)
  lines.push(
    `// Part ${i}.`,
    `let radius${i} = size * (1 + ${i} / 200)`,
    `fn part${i}(at, k=0.1) = smin(sphere(radius${i}), box(0.2, 0.1, 0.3).translate(at), k=k)`,
    `  .paint(material(color=#e8734a, roughness=0.${i}))`,
    `part${i}([0.2,0,0]).rotate_y(${i} + time).translate(${i % 14}, 0, ${Math.floor(i / 14)})`,
  );
while (lines.length < 999) lines.push("");
const scene = (last) => [...lines, last].join("\n");

const server = spawn(process.argv[2], process.argv.slice(3), { stdio: ["pipe", "pipe", "inherit"] });
let received = Buffer.alloc(0);
let answered;
server.stdout.on("data", (bytes) => {
  received = Buffer.concat([received, bytes]);
  const header = /^Content-Length: (\d+)\r\n\r\n/.exec(received.toString("latin1", 0, 40));
  if (!header || received.length < header[0].length + Number(header[1])) return;
  const answer = JSON.parse(received.subarray(header[0].length).toString());
  received = Buffer.alloc(0);
  if (answer.error || answer.result === null) throw new Error(JSON.stringify(answer));
  answered();
});

/** Each message that is sent here gets one back. */
function exchange(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  return new Promise((resolve) => {
    answered = resolve;
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  });
}

async function time(label, message) {
  const times = [];
  for (let i = 0; i < rounds; ++i) {
    const start = performance.now();
    await exchange(message);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  console.log(`${label}: median ${times[rounds / 2].toFixed(1)} ms, worst ${times[rounds - 1].toFixed(1)} ms`);
}

const textDocument = { uri: "file:///latency/scene.sdf" };
const edit = (text) => ({ method: "textDocument/didChange", params: { textDocument, contentChanges: [{ text }] } });
const request = (method, character) => ({
  id: 1,
  method: `textDocument/${method}`,
  params: { textDocument, position: { line: 999, character }, newName: "scale_" },
});

await exchange({ id: 1, method: "initialize", params: {} });
await exchange({ method: "textDocument/didOpen", params: { textDocument: { ...textDocument, text: scene("") } } });
await time("a runaway recursion", edit(scene("fn f(n) = if n < 1 then 0 else f(n - 1) + f(n - 1); box(f(99))")));
await time("an endless recursion", edit(scene("fn f(n) = f(n); box(f(1))")));
await time("an edit that spoils every statement", edit(scene("").replace("0.3 in", "0.3 * in")));
await time("an edit, half typed", edit(scene("part7(size, ")));
await time("completion", request("completion", 12));
await time("signatureHelp", request("signatureHelp", 12));
await time("an edit", edit(scene("sphere(size)")));
for (const method of ["hover", "definition", "references", "rename", "documentColor", "formatting"])
  await time(method, request(method, 8));
server.stdin.end();

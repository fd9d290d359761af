// The compiler has only the files that it is given, so a scene's own are gathered first.
import { posix } from "node:path";
import { type TextDocument, type Uri, workspace } from "vscode";
import type { Job } from "./messages.ts";

const fileName = /"([^"\\\n]+\.(?:sdf|glsl|ttf|otf|ttc|png|jpe?g|hdr|exr|svg))"|\bimport\s*"([^"\\\n]+)"/gi;

/** As the editor has it, or else as it is saved. */
async function contentsOf(uri: Uri): Promise<string | Uint8Array | undefined> {
  const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  try {
    return open?.getText() ?? (await workspace.fs.readFile(uri));
  } catch {
    // The compiler says what is missing, and where it was asked for.
    return undefined;
  }
}

/** Also gives the URI of each file that the scene names, found or not. */
export async function jobFor(document: TextDocument): Promise<{ job: Job; uris: Set<string> }> {
  const job: Job = { name: posix.join("/", document.uri.path), text: document.getText(), files: {} };
  const uris = new Set([document.uri.toString()]);
  const pending = [{ path: job.name, text: job.text }];
  for (const { path, text } of pending)
    for (const [, file, imported] of text.matchAll(fileName)) {
      const target = posix.resolve(posix.dirname(path), file ?? imported);
      const uri = document.uri.with({ path: target });
      if (uris.has(uri.toString())) continue;
      uris.add(uri.toString());
      const contents = await contentsOf(uri);
      if (contents === undefined) continue;
      job.files[posix.relative(posix.dirname(job.name), target)] = contents;
      if (imported) pending.push({ path: target, text: Buffer.from(contents).toString() });
    }
  return { job, uris };
}

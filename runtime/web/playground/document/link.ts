// The document as what follows a link's `#`, which a browser never sends to the server. docs/web.md gives the format.
import { bytesOf, type Contents, type Work, workFromQuery, workToQuery } from "./work.ts";

const mostBytes = 4 << 20;
/** Of the packed files. Longer links are cut by the places that people paste them into. */
const mostFileBytes = 24_000;

function digitsOf(bytes: Uint8Array): string {
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function bytesIn(digits: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(digits.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
}

/** It has the smallest files that fit, and names the others. */
export async function workToLink(work: Work): Promise<{ link: string; leftOut: string[] }> {
  const query = workToQuery(work);
  const leftOut: string[] = [];
  if (work.files.size > 0) {
    const { zipped } = await import("./archive.ts");
    const kept = new Map<string, Contents>();
    const sized = [...work.files].map(([name, own]) => ({ name, own, size: bytesOf(own).length }));
    for (const { name, own, size } of sized.sort((a, b) => a.size - b.size))
      if (size < 20 * mostFileBytes && zipped(new Map(kept).set(name, own)).length <= mostFileBytes)
        kept.set(name, own);
      else leftOut.push(name);
    query.set("v", "2");
    for (const name of leftOut) query.append("without", name);
    query.set("files", digitsOf(zipped(kept)));
  }
  const packed = new Blob([work.text]).stream().pipeThrough(new CompressionStream("deflate"));
  query.set("scene", digitsOf(new Uint8Array(await new Response(packed).arrayBuffer())));
  return { link: `${query}`, leftOut };
}

async function unpacked(digits: string): Promise<string> {
  const reader = new Blob([bytesIn(digits)]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0; size <= mostBytes; size += chunks[chunks.length - 1].length) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks).text();
    chunks.push(value);
  }
  throw new RangeError();
}

/** Gives nothing if it is no link to a scene, and throws if it cannot be read. */
export async function workFromLink(link: string): Promise<{ work: Work; leftOut: string[] } | undefined> {
  // Mail and chat escape it, and run it into the punctuation that follows.
  const query = new URLSearchParams(link.replaceAll("&amp;", "&").replace(/([.,;:!?)\]>'"]|%22|%3E)+$/, ""));
  const [version, digits, files] = ["v", "scene", "files"].map((key) => query.get(key));
  if (version === null && digits === null) return undefined;
  if (Number(version) > 2) throw new Error("This link was made by a newer playground.");
  try {
    const others = files === null ? undefined : (await import("./archive.ts")).unzipped(bytesIn(files), mostBytes);
    return { work: workFromQuery(query, await unpacked(digits ?? ""), others), leftOut: query.getAll("without") };
  } catch {
    throw new Error("This link is damaged, cut short, or holds more than 4 MB. What is open is not its scene.");
  }
}

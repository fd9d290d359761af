// Files as a zip. This is loaded when it is first used.
import { unzipSync, zipSync } from "fflate";
import {
  bytesOf,
  type Contents,
  contentsOf,
  type Files,
  mainName,
  type Work,
  workFromQuery,
  workToQuery,
} from "./work.ts";

const manifest = "sdfc-project.json";
const version = 1;
const mostBytes = 512 << 20;

export function zipped(files: Files): Uint8Array<ArrayBuffer> {
  const entries = [...files].map(([name, contents]) => [name, bytesOf(contents)]);
  return zipSync(Object.fromEntries(entries), { mtime: "2000-01-01" }) as Uint8Array<ArrayBuffer>;
}

/** Without folders, and without what a file manager adds. */
export function unzipped(bytes: Uint8Array, most = mostBytes): Map<string, Contents> {
  let total = 0;
  const entries = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      total += originalSize;
      if (total > most) throw new RangeError(`it holds more than ${most >> 20} MB`);
      return !/\/$|(^|\/)(__MACOSX|\.DS_Store|\.\.)(\/|$)|^\//.test(name);
    },
  });
  return new Map(
    Object.entries(entries).map(([name, own]) => [name, contentsOf(name, own as Uint8Array<ArrayBuffer>)]),
  );
}

export function workToZip(work: Work): Uint8Array<ArrayBuffer> {
  const about = JSON.stringify({ version, main: mainName(work), query: `${workToQuery(work)}` });
  return zipped(new Map([[mainName(work), work.text], ...work.files, [manifest, about]]));
}

/** Any zip of a folder with a scene will do: its main file is then the one that no other imports. */
export function workFromZip(bytes: Uint8Array): Work {
  const all = unzipped(bytes);
  const scenes = [...all.keys()]
    .filter((name) => name.endsWith(".sdf"))
    .sort((a, b) => a.split("/").length - b.split("/").length);
  const notes = [...all.keys()].find((name) => name.split("/").at(-1) === manifest);
  const about = notes && JSON.parse(new TextDecoder().decode(bytesOf(all.get(notes) ?? "")));
  if (about && about.version !== version) throw new Error("it was made by a newer playground");
  const isImported = (name: string): boolean =>
    scenes.some((other) => `${all.get(other)}`.includes(`${name.split("/").at(-1)}"`));
  const main = notes ? notes.slice(0, -manifest.length) + about.main : (scenes.find((name) => !isImported(name)) ?? "");
  const text = all.get(main);
  if (typeof text !== "string") throw new Error("it holds no scene");
  const folder = main.slice(0, main.lastIndexOf("/") + 1);
  const others = [...all].filter(([name]) => name !== main && name !== notes && name.startsWith(folder));
  const query = new URLSearchParams(about?.query ?? { name: main.slice(folder.length, -".sdf".length) });
  return workFromQuery(query, text, new Map(others.map(([name, own]) => [name.slice(folder.length), own])));
}

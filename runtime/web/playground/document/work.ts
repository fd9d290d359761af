// The one document. The picture, the link, the saved copy and every download derive from it.
import type { CompileOptions } from "../../compiler/core.ts";
import type { View } from "../../compiler/types.ts";
import { noSettings, type Settings, settingsFromQuery, settingsToQuery } from "../../viewer/settings.ts";

/** A file that is no text. Its id stands for its bytes, which never change. */
export interface Asset {
  id: string;
  bytes: Uint8Array<ArrayBuffer>;
}
export type Contents = string | Asset;
export type Files = ReadonlyMap<string, Contents>;

/** It is never changed, but replaced. */
export interface Work {
  name: string;
  text: string;
  /** All but the scene itself, which goes by the file name `main`. */
  files: Files;
  /** Sliders write into the text, so only work of version 1 has `params`, until it has been compiled. */
  settings: Settings;
  view: View;
  /** Left out, the scene's own `quality` decides. */
  render?: "live" | "path";
}

export const main = "";
const views: View[] = ["shaded", "silhouette", "normals", "depth", "steps", "slice", "evals"];

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const isText = (name: string): boolean => /\.(sdf|glsl|frag|svg|txt)$/i.test(name);
export const isSound = (name: string): boolean => /\.(mp3|wav|ogg|oga|opus|flac|m4a|aac)$/i.test(name);

/** As the editor would have it. */
const plain = (text: string): string => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

export function contentsOf(name: string, bytes: Uint8Array<ArrayBuffer>): Contents {
  try {
    if (isText(name)) return plain(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    // It stays as it is, and the compiler says what is wrong with it.
  }
  return { id: newId(), bytes };
}

export function bytesOf(contents: Contents): Uint8Array<ArrayBuffer> {
  return typeof contents === "string" ? new TextEncoder().encode(contents) : contents.bytes;
}

export function newWork(name: string, text: string, files: Files = new Map()): Work {
  return { name, text: plain(text), files, settings: noSettings(), view: "shaded" };
}

export function textOf(work: Work, file: string): string | undefined {
  const contents = file === main ? work.text : work.files.get(file);
  return typeof contents === "string" ? contents : undefined;
}

export function withText(work: Work, file: string, text: string): Work {
  return file === main ? { ...work, text } : { ...work, files: new Map(work.files).set(file, text) };
}

/** It names downloads. */
export function stemOf({ name }: Work): string {
  const legal = name.replace(/[\p{C}/\\:*?"<>|]+/gu, "").replace(/\.sdf$/i, "");
  return legal.replace(/^[ .]+|[ .]+$/g, "") || "scene";
}

export function mainName(work: Work): string {
  let stem = stemOf(work);
  while (work.files.has(`${stem}.sdf`)) stem += "_";
  return `${stem}.sdf`;
}

export function compilerFiles({ files }: Work): Record<string, string | Uint8Array> {
  const read = [...files].filter(([name]) => !isSound(name));
  return Object.fromEntries(read.map(([name, own]) => [name, typeof own === "string" ? own : own.bytes]));
}

export function optionsOf(work: Work): CompileOptions {
  return { name: mainName(work), files: compilerFiles(work), view: work.view, render: work.render };
}

export function compilesAlike(a: Work, b: Work): boolean {
  return a.text === b.text && a.files === b.files && a.name === b.name && a.view === b.view && a.render === b.render;
}

/** All but the text and the files. */
export function workToQuery({ name, settings, view, render }: Work): URLSearchParams {
  const query = settingsToQuery(settings);
  query.set("name", name);
  if (view !== "shaded") query.set("view", view);
  if (render) query.set("render", render);
  return query;
}

export function workFromQuery(query: URLSearchParams, text: string, files?: Files): Work {
  return {
    ...newWork(query.get("name")?.slice(0, 80) || "untitled", text, files),
    settings: settingsFromQuery(query),
    view: views.find((view) => view === query.get("view")) ?? "shaded",
    render: (["live", "path"] as const).find((render) => render === query.get("render")),
  };
}

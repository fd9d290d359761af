// A scene with its settings, as a link holds it and as the browser keeps it. docs/web.md gives both formats.
import type { View } from "../compiler/types.ts";
import { linkVersion, noSettings, type Settings, settingsFromQuery, settingsToQuery } from "../viewer/settings.ts";

export interface Work {
  name: string;
  text: string;
  settings: Settings;
  view: View;
  /** Left out, the scene's own `quality` decides. */
  render?: "live" | "path";
}

const views: View[] = ["shaded", "silhouette", "normals", "depth", "steps", "slice", "evals"];
const mostBytes = 4 << 20;

export function newWork(name: string, text: string): Work {
  return { name, text, settings: noSettings(), view: "shaded" };
}

/** All but the text. */
export function workToQuery({ name, settings, view, render }: Work): URLSearchParams {
  const query = settingsToQuery(settings);
  query.set("name", name);
  if (view !== "shaded") query.set("view", view);
  if (render) query.set("render", render);
  return query;
}

export function workFromQuery(query: URLSearchParams, text: string): Work {
  return {
    name: query.get("name")?.slice(0, 80) || "untitled",
    text,
    settings: settingsFromQuery(query),
    view: views.find((view) => view === query.get("view")) ?? "shaded",
    render: (["live", "path"] as const).find((render) => render === query.get("render")),
  };
}

/** What follows the `#`. A browser never sends that part to the server. */
export async function workToLink(work: Work): Promise<string> {
  const packed = new Blob([work.text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const query = workToQuery(work);
  query.set("scene", digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  return `${query}`;
}

async function unpacked(digits: string): Promise<string> {
  const bytes = Uint8Array.from(atob(digits.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > mostBytes) controller.error(new RangeError());
      else controller.enqueue(chunk);
    },
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/** Gives nothing if the link holds no scene, and throws if it cannot be read. */
export async function workFromLink(link: string): Promise<Work | undefined> {
  const query = new URLSearchParams(link);
  const digits = query.get("scene");
  if (digits === null) return undefined;
  if (query.get("v") !== linkVersion) throw new Error("This link was made by a newer playground.");
  try {
    return workFromQuery(query, await unpacked(digits));
  } catch {
    throw new Error("This link is damaged, cut short, or holds more than 4 MB.");
  }
}

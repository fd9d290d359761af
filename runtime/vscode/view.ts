// The script of the preview. Under an error, the last good picture stays.
import { make } from "../web/viewer/dom.ts";
import { noSettings } from "../web/viewer/settings.ts";
import { Viewer } from "../web/viewer/viewer.ts";
import type { Picture } from "./messages.ts";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const problems = make("pre", { className: "problems", role: "status" });
const note = make("p", { className: "note", role: "status" });
const viewer = new Viewer(
  (text) => note.replaceChildren(text),
  () => {},
);
let shownSource = "";

async function show({ source, scene }: Picture): Promise<void> {
  const stale = !scene.ok && viewer.hasPicture ? "The picture is from the last text that compiled.\n\n" : "";
  problems.classList.toggle("failed", !scene.ok);
  problems.replaceChildren(stale + scene.diagnostics.map(({ text }) => text).join(""));
  if (!scene.ok) return;
  note.replaceChildren();
  if (source !== shownSource) viewer.settings = noSettings();
  shownSource = source;
  await viewer.show(scene);
}

document.body.append(
  make("main", {}, viewer.canvas, problems),
  make("footer", {}, viewer.controls.element, viewer.bar, note),
);
addEventListener("message", ({ data }: MessageEvent<Picture>) =>
  show(data).catch((error: Error) => problems.replaceChildren(error.message)),
);
acquireVsCodeApi().postMessage("loaded");

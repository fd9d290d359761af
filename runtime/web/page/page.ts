// The script of `--target html`.
import { copy } from "../viewer/clipboard.ts";
import { debounced, download, find } from "../viewer/dom.ts";
import type { Drawable } from "../viewer/drawable.ts";
import { settingsFromQuery, settingsToQuery } from "../viewer/settings.ts";
import { Viewer } from "../viewer/viewer.ts";

const scene: { title: string; text: string; shadertoy: string; drawn: Drawable } = JSON.parse(
  find("scene").textContent ?? "",
);

function say(text: string): void {
  find("status").textContent = text;
}

function link(): string {
  return `${location.href.split("#")[0]}#${settingsToQuery(viewer.settings)}`;
}

/** The address holds the settings, so they come back with the page. */
function keepSettings(): void {
  try {
    history.replaceState(null, "", link());
  } catch {
    // A sandboxed frame has no address to change.
  }
}

function readSettings(): void {
  viewer.settings = settingsFromQuery(new URLSearchParams(location.hash.slice(1)));
}

function shadertoyText(): string {
  const literal = (type: string, value: number[]): string =>
    type === "bool" ? `${value[0] !== 0}` : `${type}(${value.map((x) => x.toPrecision(7)).join(", ")})`;
  return viewer.controls
    .edits()
    .reduce(
      (text, [{ shaderName }, value]) =>
        text.replace(
          new RegExp(`^const (\\w+) ${shaderName} = [^;]*`, "m"),
          (_, type: string) => `const ${type} ${shaderName} = ${literal(type, value)}`,
        ),
      scene.shadertoy,
    );
}

const viewer = new Viewer(say, debounced(200, keepSettings), find<HTMLCanvasElement>("picture"));
document.title = find("name").textContent = scene.title;
find("source").textContent = scene.text;
find("controls").append(viewer.controls.element, viewer.bar);
readSettings();
addEventListener("hashchange", readSettings);
// Paths add up only while nothing moves.
const start = (): void => viewer.setPaused(scene.drawn.tracesPaths || viewer.settings.time !== undefined);
viewer.show(scene.drawn).then(start, (error: Error) => say(error.message));

find("copy").onclick = async () => {
  const { buffers, tracesPaths } = scene.drawn;
  const better = ` This is one tab, and \`sdfc --target tabs\` writes ${tracesPaths ? "the path tracer" : "a better shader"}.`;
  const turned = viewer.settings.camera.some((x) => x !== 0) ? " It starts from the scene's own view." : "";
  if (await copy(shadertoyText()))
    say(
      `Copied. Paste it over the code of a new shader on Shadertoy.${buffers.length > 1 || tracesPaths ? better : ""}${turned}`,
    );
};
find("link").onclick = async () => {
  if (await copy(link())) say("Copied a link to this page, with these settings.");
};
find("save").onclick = async () => download(`${scene.title.replace(/\.sdf$/, "")}.png`, await viewer.picture());

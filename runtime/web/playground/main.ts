// Ties the playground's parts to the page.
import type { View } from "../compiler/types.ts";
import { copy } from "../viewer/clipboard.ts";
import { debounced, find } from "../viewer/dom.ts";
import { Viewer } from "../viewer/viewer.ts";
import { SceneEditor } from "./editor.ts";
import { firstScene, Gallery } from "./gallery.ts";
import { Preview } from "./preview.ts";
import { optionsOf, Products, requireOk } from "./products.ts";
import { Remote, Stopped } from "./remote.ts";
import { ShaderPane } from "./shader_pane.ts";
import { type Kept, Shelf } from "./shelf.ts";
import { newWork, type Work, workFromLink, workToLink } from "./work.ts";

const nameField = find<HTMLInputElement>("name");
const viewChoice = find<HTMLSelectElement>("view");
const shelf = new Shelf();
const errands = new Remote(showBusy);
const saveSoon = debounced(300, save);
const refreshShaderSoon = debounced(200, () => attempt(refreshShader));
const viewer = new Viewer(say, () => {
  isUnsaved = true;
  saveSoon();
  refreshShaderSoon();
});
const editor = new SceneEditor(find("editor"), changed);
const products = new Products(errands, viewer);
const shaderPane = new ShaderPane(say);
const gallery = new Gallery(shelf, open);
const preview = new Preview(viewer, {
  busyChanged: showBusy,
  drawn: (scene) => {
    find("trace").ariaPressed = `${scene.tracesPaths}`;
    usesBuffers = scene.buffers.length > 0;
    refreshShaderSoon();
  },
  goTo: ({ line, column }) => {
    showPane("scene");
    editor.goTo(line, column);
  },
});

let render: Work["render"];
let isUnsaved = false;
let hasEdits = false;
let usesBuffers = false;
let statusTimer: ReturnType<typeof setTimeout> | undefined;

function say(text: string): void {
  find("status").textContent = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => find("status").replaceChildren(), 3000 + 50 * text.length);
}

function attempt(task: () => Promise<unknown>): void {
  task().catch((error: Error) => error instanceof Stopped || say(error.message));
}

function showBusy(): void {
  find("busy").hidden = !preview.isBusy && !errands.isBusy;
}

function currentWork(): Work {
  return {
    name: nameField.value,
    text: editor.text,
    settings: viewer.settings,
    view: viewChoice.value as View,
    render,
  };
}

function save(): void {
  if (!isUnsaved) return;
  isUnsaved = !shelf.save(currentWork());
  if (isUnsaved) say("This browser's storage is full or turned off, so your work is not kept. Download the scene.");
}

function compile(): void {
  const work = currentWork();
  document.title = `${work.name} · sdfc`;
  preview.show(work.text, optionsOf(work));
}

function changed(): void {
  isUnsaved = true;
  hasEdits = true;
  find("status").replaceChildren();
  saveSoon();
  compile();
}

/** The work that was open stays on the shelf. An example or a link that is there unchanged is not added again. */
function open(work: Work, kept?: Kept): void {
  save();
  if (isUnsaved && hasEdits && !confirm("Your work could not be saved. Leave it and open the other scene?")) return;
  shelf.turnTo(kept ?? shelf.list().find((other) => other.work.text === work.text && other.work.name === work.name));
  nameField.value = work.name;
  viewChoice.value = work.view;
  render = work.render;
  editor.open(work.text);
  showPane("scene");
  viewer.controls.declare([]);
  viewer.settings = work.settings;
  [isUnsaved, hasEdits] = [true, false];
  save();
  compile();
}

/** The scene leaves the address, or a reload would bring it back over later edits. */
async function openLink(): Promise<void> {
  const work = await workFromLink(location.hash.slice(1));
  if (!work) return;
  open(work);
  if (!isUnsaved) history.replaceState(null, "", location.pathname + location.search);
}

function showPane(pane: "scene" | "shader"): void {
  find("editor").hidden = find("format").hidden = find("hint").hidden = pane !== "scene";
  find("shader").hidden = pane !== "shader";
  for (const name of ["scene", "shader"]) find(`show-${name}`).ariaPressed = `${name === pane}`;
  attempt(refreshShader);
}

async function refreshShader(): Promise<void> {
  if (find("shader").hidden) return;
  const work = currentWork();
  shaderPane.show(await products.shader(work, "tabs"), await products.shader(work, "shadertoy"));
}

async function copyShader(): Promise<void> {
  if (usesBuffers) {
    showPane("shader");
    return say("This scene is best as several tabs. Copy them one by one.");
  }
  const shader = products.shader(currentWork(), "shadertoy").then((result) => requireOk(result).output);
  if (await copy(shader)) say("Copied. Paste it over the code of a new shader on Shadertoy.");
}

async function share(): Promise<void> {
  const link = workToLink(currentWork()).then((part) => `${location.href.split("#")[0]}#${part}`);
  if (await copy(link)) say("Copied a link that holds this scene and its settings.");
}

async function saveFile(ending: string): Promise<void> {
  find("downloads").hidePopover();
  const report = await products.save(currentWork(), ending);
  if (report) say(report);
}

find("stage").append(viewer.canvas);
find("controls").append(viewer.bar, viewer.controls.element);
viewer.controls.rewrite = (param, value) => {
  if (!editor.setParam(param, value)) say(`${param.name} is worked out by a formula, so change it in the source.`);
};
nameField.onchange = viewChoice.onchange = changed;
find("open").onclick = () => {
  save();
  attempt(() => gallery.show());
};
find("trace").onclick = () => {
  render = find("trace").ariaPressed === "true" ? "live" : "path";
  viewChoice.value = "shaded";
  // Paths add up only while nothing moves.
  if (render === "path") viewer.settings = { ...viewer.settings, time: viewer.now };
  changed();
};
find("stop").onclick = () => {
  preview.stop();
  errands.stop();
};
find("format").onclick = () => editor.format();
find("show-scene").onclick = () => showPane("scene");
find("show-shader").onclick = () => showPane("shader");
find("copy").onclick = () => attempt(copyShader);
find("share").onclick = () => attempt(share);
for (const button of find("downloads").querySelectorAll("button"))
  button.onclick = () => attempt(() => saveFile(button.value));
addEventListener("hashchange", () => attempt(openLink));
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
addEventListener("beforeunload", (event) => {
  save();
  if (isUnsaved && hasEdits) event.preventDefault();
});

await openLink().catch((error: Error) => say(error.message));
if (!nameField.value) {
  const kept = shelf.last();
  open(kept?.work ?? newWork("first steps", firstScene), kept);
}

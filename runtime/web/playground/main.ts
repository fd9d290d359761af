// Ties the playground's parts to the page, and to the one document.
import type { Diagnostic, View } from "../compiler/types.ts";
import { debounced, find } from "../viewer/dom.ts";
import { settingsToQuery } from "../viewer/settings.ts";
import { Viewer } from "../viewer/viewer.ts";
import { Store } from "./document/store.ts";
import { isSound, main, mainName, newWork, textOf } from "./document/work.ts";
import { SceneEditor } from "./editor/editor.ts";
import { FileTabs } from "./editor/files.ts";
import { Keeper } from "./keeping.ts";
import { LiveEdits } from "./live.ts";
import { attempt, reviewWarning, say, warn } from "./notices.ts";
import { Products } from "./out/products.ts";
import { firstScene, Gallery } from "./panels/gallery.ts";
import { ShaderPane } from "./panels/shader_pane.ts";
import { Overlay } from "./picture/overlay.ts";
import { Preview } from "./preview.ts";
import { connectSliders } from "./sliders.ts";

const nameField = find<HTMLInputElement>("name");
const viewChoice = find<HTMLSelectElement>("view");

const store = new Store();
const keeper = new Keeper(store);
const viewer = new Viewer(say, takeView);
find("stage").append(viewer.canvas);
find("controls").prepend(viewer.bar, viewer.controls.element);
store.listen((before, cause) => showDocument(cause === "open", before.settings !== store.work.settings));
store.listen((_, cause) => cause === "edit" && reviewWarning());

const preview = new Preview(store, viewer, goTo);
const live = new LiveEdits(store, preview, viewer);
const products = new Products(store, preview, viewer);
const shaderPane = new ShaderPane(store, products);
const overlay = new Overlay(store, preview, viewer, live, (place) => tabs.showPlace(place));
const editor = new SceneEditor(find("editor"), store, live, {
  caretMoved: (place) => overlay.selection.select(place),
  show: (place) => tabs.showPlace(place),
});
const tabs: FileTabs = new FileTabs(store, editor, {
  shaderShown: (isShown) => isShown && shaderPane.outdate(),
  openZip: (file) => keeper.openZip(file),
  open: (work) => keeper.open(work),
});
const gallery = new Gallery(keeper);
connectSliders(store, preview, viewer);

/** Takes the camera, the clock and the mouse from the viewer. */
function takeView(): void {
  const settings = { ...viewer.settings, params: store.work.settings.params };
  if (`${settingsToQuery(settings)}` !== `${settingsToQuery(store.work.settings)}`) store.adjust({ settings });
}

function showDocument(isNew: boolean, hasNewSettings: boolean): void {
  const { name, view, settings } = store.work;
  document.title = `${name} · sdfc`;
  if (nameField.value !== name) nameField.value = name;
  viewChoice.value = view;
  if (isNew) viewer.settings = { ...settings, params: new Map(settings.params) };
  else if (hasNewSettings) viewer.turnTo(settings.camera);
  find<HTMLButtonElement>("undo").disabled = !store.canUndo;
  find<HTMLButtonElement>("redo").disabled = !store.canRedo;
}

function goTo({ file: path, line, column }: Diagnostic): void {
  const file = path === mainName(store.work) ? main : path;
  const lines = textOf(store.work, file)?.split("\n");
  if (!lines?.[line - 1]) return;
  const at = [...lines.slice(0, line - 1), [...lines[line - 1]].slice(0, column - 1).join("")].join("\n").length;
  tabs.showPlace({ file, from: at, to: at });
  editor.focus();
}

let guide: Promise<void> | undefined;

async function showGuide(isShown: boolean): Promise<void> {
  find("guide").hidden = !isShown;
  find("help").ariaPressed = `${isShown}`;
  find(isShown ? "show-reference" : "help").focus();
  const run = async (name: string, text: string): Promise<void> => {
    await keeper.openExample(name, text);
    // Where it covers the editor, it gives way to the scene.
    if (getComputedStyle(find("guide")).position === "absolute") await showGuide(false);
  };
  guide ??= import("./panels/guide.ts").then(({ Guide }) => new Guide(run).load());
  await guide.catch((error) => {
    guide = undefined;
    throw error;
  });
}

const keepPicture = debounced(
  1500,
  () => preview.isFresh && viewer.hasPicture && keeper.shelf.keepPicture(viewer.canvas),
);
store.listen(keepPicture);
preview.whenFresh(({ tracesPaths, channels }) => {
  find("trace").ariaPressed = `${tracesPaths}`;
  keepPicture();
  const [name, sound] = [...store.work.files].findLast(([file]) => isSound(file)) ?? [];
  const isHeard = typeof sound === "object" && channels.some(({ kind }) => kind === "sound");
  viewer.sound
    .play(isHeard ? sound.bytes : undefined)
    .catch(() => warn(`This browser cannot read the sound of ${name}.`));
});
viewer.sound.picked = (file) => attempt(() => tabs.add([file]));

nameField.oninput = () => store.edit({ ...store.work, name: nameField.value }, nameField);
viewChoice.onchange = () => store.adjust({ view: viewChoice.value as View });
find("trace").onclick = () => {
  const render = find("trace").ariaPressed === "true" ? "live" : "path";
  // Paths add up only while nothing moves.
  if (render === "path") viewer.setPaused(true);
  store.adjust({ render, view: "shaded" });
};
find("open").onclick = () => attempt(() => gallery.show());
find("help").onclick = () => attempt(() => showGuide(Boolean(find("guide").hidden)));
find("close-guide").onclick = () => attempt(() => showGuide(false));
find("undo").onclick = () => store.undo();
find("redo").onclick = () => store.redo();
find("format").onclick = () => attempt(() => editor.format());
find("copy").onclick = () => attempt(() => products.copyForShadertoy());
find("share").onclick = () => attempt(() => products.share());
for (const button of find("downloads").querySelectorAll("button"))
  button.onclick = () => {
    find("downloads").hidePopover();
    attempt(() => products.save(button.value));
  };
for (const button of document.querySelectorAll<HTMLElement>("dialog .close"))
  button.onclick = () => button.closest("dialog")?.close();

addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const isInField =
    event.target instanceof HTMLInputElement &&
    /text|search|number/.test(event.target.type) &&
    event.target !== nameField &&
    !event.target.closest(".param");
  if ((key !== "z" && key !== "y") || isInField || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) store.redo();
  else store.undo();
});
addEventListener("hashchange", () => attempt(() => keeper.openLink()));

const fault = await keeper.openLink().catch((error: Error) => error.message);
if (fault !== true) {
  const kept = keeper.shelf.last();
  await (kept ? keeper.openKept(kept) : keeper.open(newWork("first steps", firstScene)));
  if (fault) warn(fault);
}

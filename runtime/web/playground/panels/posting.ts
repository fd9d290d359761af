// The steps that take a scene to Shadertoy. They are in a modal dialog, so the scene cannot change under them.
import type { Tab } from "../../compiler/types.ts";
import { copy } from "../../viewer/clipboard.ts";
import { find, make } from "../../viewer/dom.ts";
import type { Drawable } from "../../viewer/drawable.ts";

const channelSources: Record<string, string | undefined> = {
  sound: "Music, and any piece",
  keyboard: "Misc, and Keyboard",
  texture: "Textures, and any picture",
};

function step(title: string, lines: (string | Node)[], button?: HTMLElement): HTMLElement {
  return make(
    "li",
    {},
    make("div", {}, make("strong", {}, title), ...lines.map((line) => make("p", {}, line))),
    button ?? "",
  );
}

function pasteStep({ name, code, reads }: Tab, { channels }: Drawable): HTMLElement {
  const settings = channels.flatMap(({ kind }, i) => {
    const source = reads[i] ? `Misc, and Buffer ${"ABCD"[i]}` : name !== "Common" && channelSources[kind];
    return source ? `Under the code, click the box iChannel${i}. Choose ${source}.` : [];
  });
  const button = make("button", { className: "primary" }, `Copy ${name}`);
  const item = step(name, [`Click the tab ${name}. Select all of its code, and paste over it.`, ...settings], button);
  button.onclick = async () => {
    if (!(await copy(code))) return;
    item.classList.add("done");
    button.className = "";
    button.ariaLabel = `Copy ${name}: done`;
  };
  return item;
}

/** `scene` is compiled for tabs or for one, and `single` is the same in one tab, if that is worth offering. */
export function showSteps(scene: Drawable, single?: Drawable): void {
  const tabs = scene.tabs.length > 0 ? scene.tabs : [{ name: "Image", code: scene.output, reads: [] }];
  const added = tabs.map(({ name }) => name).filter((name) => name !== "Image");
  const site = make(
    "a",
    { href: "https://www.shadertoy.com/new", target: "_blank", rel: "noreferrer" },
    "shadertoy.com/new",
  );
  const adding = [
    `Above the code, left of the tab Image, press + once for each of these, in this order: ${added.join(", ")}.`,
    "A buffer is a tab that draws for the others to read. Each tab has its own four channels, in boxes under its code.",
  ];
  find("steps").replaceChildren(
    step("Open a new shader", [site, "You need an account only to save it."]),
    ...(added.length > 0 ? [step("Add the tabs", adding)] : []),
    ...tabs.map((tab) => pasteStep(tab, scene)),
    step("Run it", [
      "Press the triangle under the code, or Alt+Enter. Errors are normal until every tab is pasted.",
      ...scene.diagnostics.map(({ message }) => `Note: ${message}.`),
    ]),
  );
  const other = find("copy-single");
  other.hidden = !single;
  other.onclick = () => single && showSteps(single);
  find<HTMLDialogElement>("posting").showModal();
}

// The tabs of the document's files, and adding, renaming and removing them.
import type { Place } from "../../compiler/inspection.ts";
import { download, find, make } from "../../viewer/dom.ts";
import { drawsSomething } from "../document/source.ts";
import type { Store } from "../document/store.ts";
import { bytesOf, contentsOf, isSound, isText, main, newWork, textOf, type Work } from "../document/work.ts";
import { attempt, say } from "../notices.ts";
import type { SceneEditor } from "./editor.ts";

const mostBytes = 256 << 20;

function usageOf(name: string): string {
  const quoted = JSON.stringify(name);
  if (isSound(name)) return "audio(0.1)";
  if (/\.sdf$/i.test(name)) return `import ${quoted}`;
  if (/\.svg$/i.test(name)) return `svg(${quoted})`;
  if (/\.(glsl|frag)$/i.test(name)) return `glsl(${quoted}, "name")`;
  return /\.(ttf|otf|ttc)$/i.test(name) ? `text("Hello", font=${quoted})` : `image(${quoted})`;
}

export class FileTabs {
  /** The file on show, or nothing for the shader. */
  private shown?: string = main;

  constructor(
    private readonly store: Store,
    private readonly editor: SceneEditor,
    private readonly listener: {
      shaderShown(isShown: boolean): void;
      openZip(file: File): Promise<void>;
      open(work: Work): Promise<unknown>;
    },
  ) {
    const picker = find<HTMLInputElement>("file-picker");
    picker.onchange = () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      attempt(() => this.add(files));
    };
    find("add-files").onclick = () => picker.click();
    find("new-file").onclick = () => this.create();
    find("file-menu").addEventListener("click", () => find("file-menu").hidePopover());
    find("show-shader").onclick = () => this.show(undefined);
    find("rename-file").onclick = () => this.rename(this.shown ?? main);
    find("remove-file").onclick = () => this.replace(this.shown ?? main);
    find("save-file").onclick = () =>
      download(this.shown ?? "", new Blob([bytesOf(store.work.files.get(this.shown ?? main) ?? "")]));
    this.takeDrops();
    store.listen((before, cause) => {
      const isGone = this.shown && !store.work.files.has(this.shown);
      if (cause === "open" || isGone) this.show(main);
      else if (before.files !== store.work.files) this.draw();
    });
  }

  show(file: string | undefined): void {
    this.shown = file;
    if (file !== undefined && file !== this.editor.file && textOf(this.store.work, file) !== undefined)
      this.editor.open(file);
    this.draw();
    this.listener.shaderShown(file === undefined);
  }

  showPlace({ file, from, to }: Place): void {
    this.show(file);
    if (file === this.editor.file) this.editor.select(from, to);
  }

  /** A zip opens as a document of its own, and so does a scene that nothing imports. One step of the history takes the others back. */
  async add(chosen: File[]): Promise<void> {
    const zip = chosen.find(({ name }) => /\.zip$/i.test(name));
    if (zip) return this.listener.openZip(zip);
    const large = chosen.find(({ size }) => size > mostBytes);
    if (large) throw new Error(`Nothing was added, because ${large.name} is past the limit of ${mostBytes >> 20} MB.`);
    const read = await Promise.all(
      chosen.map(async (file) => [file.name, contentsOf(file.name, new Uint8Array(await file.arrayBuffer()))] as const),
    );
    if (read.length === 0) return;
    const { work } = this.store;
    const texts = [work.text, ...work.files.values(), ...read.map(([, own]) => own)].filter(
      (own) => typeof own === "string",
    );
    for (const [name, text] of read) {
      if (!/\.sdf$/i.test(name) || typeof text !== "string" || !drawsSomething(text)) continue;
      if (work.files.has(name) || texts.some((other) => other.includes(`${name}"`))) continue;
      await this.listener.open(
        newWork(name.slice(0, -".sdf".length), text, new Map(read.filter(([own]) => own !== name))),
      );
      return say(`Opened ${name}. The last scene is in the Gallery.`);
    }
    this.store.edit({ ...work, files: new Map([...work.files, ...read]) });
    const lines = read.map(
      ([name]) => `${work.files.has(name) ? "Replaced" : "Added"} ${name}. Use it with ${usageOf(name)}`,
    );
    say(lines.length > 4 ? `Added ${lines.length} files. The tab of each says how to use it.` : lines.join("\n"));
  }

  private takeDrops(): void {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", event.type === "dragover");
      const files = [...event.dataTransfer.files];
      if (event.type === "drop") attempt(() => this.add(files));
    };
    for (const name of ["dragover", "dragleave", "drop"] as const) addEventListener(name, follow, { capture: true });
  }

  private freeName(question: string, suggestion: string): string | undefined {
    const name = prompt(question, suggestion)?.trim();
    if (!name || name === this.shown) return undefined;
    const isTaken = this.store.work.files.has(name);
    if (!isTaken && name.split("/").every((part) => /[^.]/.test(part))) return name;
    say(isTaken ? `There is a file ${name} already.` : `${name} is no name for a file.`);
    return undefined;
  }

  private create(): void {
    const given = this.freeName("The new file's name", "parts.sdf");
    const name = given && (isText(given) ? given : `${given}.sdf`);
    if (!name || this.store.work.files.has(name)) return;
    this.store.edit({ ...this.store.work, files: new Map(this.store.work.files).set(name, "") });
    this.show(name);
    this.editor.focus();
  }

  private rename(old: string): void {
    const name = this.freeName("The file's new name", old);
    if (!name) return;
    this.replace(old, name);
    this.show(name);
  }

  private replace(old: string, name?: string): void {
    const files = [...this.store.work.files].flatMap(([own, contents]) =>
      own !== old ? [[own, contents] as const] : name ? [[name, contents] as const] : [],
    );
    this.store.edit({ ...this.store.work, files: new Map(files) });
    if (!name) say(`Removed ${old}. Undo brings it back.`);
  }

  private draw(): void {
    const { shown } = this;
    const { work } = this.store;
    const names = [main, ...work.files.keys()];
    const tabs = find("files");
    // New tabs would lose the focus.
    if (tabs.dataset.names !== JSON.stringify(names))
      tabs.replaceChildren(
        ...names.map((file) => make("button", { className: "tab", onclick: () => this.show(file) }, file || "Scene")),
      );
    tabs.dataset.names = JSON.stringify(names);
    for (const [i, tab] of [...tabs.children].entries()) tab.ariaPressed = `${names[i] === shown}`;
    find("show-shader").ariaPressed = `${shown === undefined}`;
    find("shader").hidden = shown !== undefined;
    find("editor").hidden = shown === undefined || textOf(work, shown) === undefined;
    find("format").hidden = shown !== main && !shown?.endsWith(".sdf");
    find("file-bar").hidden = !shown;
    find("file-usage").textContent = shown ? usageOf(shown) : "";
    const asset = shown ? work.files.get(shown) : undefined;
    const pane = find("asset");
    pane.hidden = typeof asset !== "object";
    if (typeof asset !== "object") return;
    const picture = make("img", { alt: "", src: URL.createObjectURL(new Blob([asset.bytes])) });
    picture.onload = () => URL.revokeObjectURL(picture.src);
    picture.onerror = () => {
      URL.revokeObjectURL(picture.src);
      picture.remove();
    };
    pane.replaceChildren(
      picture,
      make("p", {}, `${shown}, ${Math.ceil(asset.bytes.length / 1000).toLocaleString()} KB`),
    );
  }
}

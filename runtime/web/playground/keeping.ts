// Opening documents, and keeping the open one saved.
import { debounced } from "../viewer/dom.ts";
import { workFromLink } from "./document/link.ts";
import { type Kept, Shelf } from "./document/shelf.ts";
import type { Store } from "./document/store.ts";
import { contentsOf, newWork, type Work } from "./document/work.ts";
import { warn } from "./notices.ts";

export class Keeper {
  readonly shelf = new Shelf();
  /** The document as the browser last took it, and as it was opened. */
  private saved?: Work;
  private opened?: Work;

  constructor(private readonly store: Store) {
    const saveSoon = debounced(300, () => this.save());
    store.listen((before) => (before.files.size === store.work.files.size ? saveSoon() : this.save()));
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (this.isAtRisk) event.preventDefault();
    });
  }

  /** The text is written before this returns its promise. */
  async save(): Promise<boolean> {
    const { work } = this.store;
    if (work === this.saved || !this.opened) return true;
    try {
      const assets = this.shelf.save(work);
      this.saved = work;
      await assets;
    } catch {
      this.saved = undefined;
      warn("This browser's storage is full or turned off, so your work is not kept. Download the project.");
    }
    return this.saved === work;
  }

  /** The document that was open stays on the shelf. Gives whether the new one is there too. */
  async open(work: Work, kept?: Kept): Promise<boolean> {
    await this.save();
    if (this.isAtRisk && !confirm("Your work could not be saved. Leave it and open the other scene?")) return false;
    warn("");
    this.shelf.turnTo(work, kept);
    this.opened = work;
    this.store.open(work);
    return this.save();
  }

  async openKept(kept: Kept): Promise<void> {
    const { work, lost } = await this.shelf.load(kept);
    await this.open(work, lost.length > 0 ? undefined : kept);
    if (lost.length > 0)
      warn(`This browser no longer has ${lost.join(", ")}. Drop it on the page again.`, () => this.has(lost));
  }

  /** With the files that it names, which lie among the examples. */
  async openExample(name: string, text: string): Promise<void> {
    const paths = [...new Set([...text.matchAll(/"([\w/]+\.(?:sdf|png|exr|svg))"/g)].map(([, path]) => path))];
    const read = paths.map(async (path) => {
      const response = await fetch(`material/${path.split("/").at(-1)}`);
      return response.ok ? [[path, contentsOf(path, new Uint8Array(await response.arrayBuffer()))] as const] : [];
    });
    await this.open(newWork(name, text, new Map((await Promise.all(read)).flat())));
  }

  async openZip(file: File): Promise<void> {
    const { workFromZip } = await import("./document/archive.ts");
    const bytes = new Uint8Array(await file.arrayBuffer());
    let work: Work;
    try {
      work = workFromZip(bytes);
    } catch (error) {
      throw new Error(`${file.name} was not opened: ${(error as Error).message}.`);
    }
    await this.open(work);
  }

  /** Gives whether the address had one. It then leaves the address, or a reload would bring it back over later edits. */
  async openLink(): Promise<boolean> {
    const found = await workFromLink(location.hash.slice(1));
    if (!found) return false;
    if (await this.open(found.work)) history.replaceState(null, "", location.pathname + location.search);
    if (found.leftOut.length > 0)
      warn(`This link had no room for ${found.leftOut.join(", ")}. Ask its sender for the project.`, () =>
        this.has(found.leftOut),
      );
    return true;
  }

  private has(files: string[]): boolean {
    return files.every((name) => this.store.work.files.has(name));
  }

  private get isAtRisk(): boolean {
    const { work } = this.store;
    return (
      this.opened !== undefined &&
      work !== this.saved &&
      (work.text !== this.opened.text || work.files !== this.opened.files)
    );
  }
}

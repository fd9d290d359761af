// Which shape is selected, kept the same in the picture and in the source.
import type { Inspection, Mark, Place, Point, Question } from "../../compiler/inspection.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import type { Store } from "../document/store.ts";
import { compilesAlike, main, mainName, optionsOf, textOf, type Work } from "../document/work.ts";
import type { Preview } from "../preview.ts";
import { Remote } from "../remote.ts";
import { Outline } from "./outline.ts";
import { Lens } from "./space.ts";

export interface Selected {
  lens: Lens;
  /** Its offsets count characters, and its file is named as in the document. */
  mark: Mark;
  outlines: Outline[];
}

/** In milliseconds: how often a shape that moves is followed. */
const followingPause = 60;

export class Selection {
  /** Missing while the document is ahead of the picture. */
  current?: Selected;
  private readonly inspector = new Remote();
  private wanted?: { place: Place; near?: Point };
  private asked?: { work: Work; edition: number };
  private isAsking = false;
  private isOutdated = false;

  constructor(
    private readonly store: Store,
    private readonly preview: Preview,
    private readonly viewer: Viewer,
    private readonly changed: () => void,
  ) {
    preview.whenFresh(() => this.refresh());
    store.listen((before, cause) => {
      if (cause === "open") this.wanted = undefined;
      if (compilesAlike(before, store.work) && cause !== "open") return void this.refresh();
      this.current = undefined;
      changed();
    });
    new ResizeObserver(() => this.refresh()).observe(viewer.canvas);
  }

  /** The shape with this span, or else the one around its end. */
  select(place?: Place, near?: Point): void {
    this.wanted = place && { place, near };
    if (place) return void this.refresh();
    this.current = undefined;
    this.changed();
  }

  /** Selects what is at that pixel. If that is selected already, it takes what holds it. */
  async pick(x: number, y: number): Promise<Mark | undefined> {
    const lens = await this.lens();
    const { work } = this.store;
    const found = lens && (await this.ask({ ray: lens.rayAt(x, y) }));
    if (!found || !compilesAlike(work, this.store.work)) return undefined;
    const marks = found.marks.map((mark) => this.inCharacters(mark));
    const now = this.current?.mark;
    const mark =
      marks[
        (marks.findIndex(({ file, from, to }) => file === now?.file && from === now.from && to === now.to) + 1) %
          marks.length
      ];
    this.select(mark, found.hit);
    return mark;
  }

  /** Nothing while the scene has an error. */
  async lens(): Promise<Lens | undefined> {
    const found = await this.ask({});
    return found ? this.lensOf(found) : undefined;
  }

  private lensOf({ camera }: Inspection): Lens {
    const call = camera.call && this.moved(camera.call, this.fileOf(camera.call));
    return new Lens(
      { ...camera, call: call && { ...call, file: this.fileOf(call) } },
      this.viewer.canvas.clientWidth,
      this.viewer.canvas.clientHeight,
    );
  }

  private ask(question: Partial<Question>): Promise<Inspection | null> {
    const { work } = this.store;
    const isKnown = this.asked && compilesAlike(this.asked.work, work);
    this.asked = { work, edition: (this.asked?.edition ?? 0) + (isKnown ? 0 : 1) };
    const { camera, mouse = [0.5, 0.5] } = this.viewer.settings;
    return this.inspector.call("inspect", work.text, optionsOf(work), {
      ...question,
      edition: this.asked.edition,
      time: this.viewer.now,
      mouse,
      orbit: camera,
    });
  }

  private async refresh(): Promise<void> {
    this.isOutdated = true;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isOutdated && this.wanted && this.preview.isFresh) {
      this.isOutdated = false;
      const { wanted } = this;
      const { work } = this.store;
      const { file, from, to } = wanted.place;
      const bytesBefore = (at: number): number => new TextEncoder().encode(textOf(work, file)?.slice(0, at)).length;
      const place = { file: file === main ? mainName(work) : file, from: bytesBefore(from), to: bytesBefore(to) };
      const found = await this.ask({ place, near: wanted.near }).catch(() => null);
      if (wanted !== this.wanted || !compilesAlike(work, this.store.work)) continue;
      this.current = found?.copies.length
        ? {
            lens: this.lensOf(found),
            mark: this.inCharacters(found.marks[0]),
            outlines: found.copies.map((copy) => new Outline(copy)),
          }
        : undefined;
      wanted.near = found?.copies[0]?.near;
      this.changed();
      if (this.current && this.viewer.isPlaying)
        setTimeout(() => wanted === this.wanted && this.refresh(), followingPause);
    }
    this.isAsking = false;
  }

  private fileOf({ file }: Place): string {
    return file === mainName(this.store.work) ? main : file;
  }

  /** From bytes to characters. */
  private moved<T extends { from: number; to: number }>(part: T, file: string): T {
    const bytes = new TextEncoder().encode(textOf(this.store.work, file));
    const at = (offset: number): number => new TextDecoder().decode(bytes.subarray(0, offset)).length;
    return { ...part, from: at(part.from), to: at(part.to) };
  }

  private inCharacters(mark: Mark): Mark {
    const file = this.fileOf(mark);
    const links = mark.links.map((link) => ({
      ...this.moved(link, file),
      arguments: link.arguments.map((given) => this.moved(given, file)),
    }));
    return { ...this.moved(mark, file), file, links };
  }
}

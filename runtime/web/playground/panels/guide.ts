// The reference and the tutorial, beside the editor. build.mjs makes their data from the manual.
import purify from "dompurify";
import { find, make } from "../../viewer/dom.ts";
import { attempt } from "../notices.ts";

export interface Entry {
  name: string;
  topic: string;
  signature: string;
  /** HTML. */
  doc: string;
  example: string;
  picture?: string;
}

export interface Lesson {
  title: string;
  /** HTML, and the scene that follows it. */
  parts: { prose: string; scene?: string }[];
}

function prose(html: string): DocumentFragment {
  return document.createRange().createContextualFragment(purify.sanitize(html));
}

export class Guide {
  private entries: Entry[] = [];
  private lessons: Lesson[] = [];
  private lesson = 0;

  constructor(private readonly run: (name: string, text: string) => Promise<void>) {
    find("show-reference").onclick = () => this.showPage("reference");
    find("show-tutorial").onclick = () => this.showPage("tutorial");
    find("search").oninput = () => this.search();
    find("lesson-back").onclick = () => this.turnTo(this.lesson - 1);
    find("lesson-next").onclick = () => this.turnTo(this.lesson + 1);
  }

  async load(): Promise<void> {
    ({ entries: this.entries, lessons: this.lessons } = await (await fetch("guide.json")).json());
    this.search();
    this.turnTo(0);
  }

  private showPage(page: string): void {
    for (const name of ["reference", "tutorial"]) {
      find(name).hidden = name !== page;
      find(`show-${name}`).ariaPressed = `${name === page}`;
    }
  }

  private scene(name: string, text: string): HTMLElement {
    const button = make("button", { onclick: () => attempt(() => this.run(name, text)) }, "Run");
    return make("div", { className: "sample" }, make("pre", {}, text), button);
  }

  /** Names come before what only mentions the words. */
  private search(): void {
    const words = find<HTMLInputElement>("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const rank = ({ name }: Entry): number => (name === words[0] ? 0 : name.includes(words[0] ?? "") ? 1 : 2);
    const found = this.entries
      .filter(({ signature, topic, doc }) =>
        words.every((word) => `${signature} ${topic} ${doc}`.toLowerCase().includes(word)),
      )
      .sort((a, b) => rank(a) - rank(b));
    const cards = found.flatMap((entry, i) => [
      ...(words.length === 0 && entry.topic !== found[i - 1]?.topic ? [make("h3", {}, entry.topic)] : []),
      this.card(entry, words.length > 0 && i === 0),
    ]);
    find("entries").replaceChildren(...(cards.length > 0 ? cards : [make("p", {}, "Nothing has those words.")]));
    find("entries").scrollTop = 0;
  }

  private card({ name, signature, doc, example, picture }: Entry, open: boolean): HTMLElement {
    const head = make(
      "summary",
      {},
      picture ? make("img", { loading: "lazy", src: picture, alt: "" }) : "",
      make("code", {}, signature),
    );
    return make("details", { open }, head, prose(doc), example && this.scene(name, `${example}\n`));
  }

  private turnTo(lesson: number): void {
    this.lesson = lesson;
    const { title, parts } = this.lessons[lesson];
    find("lesson").replaceChildren(
      make("h3", {}, title),
      ...parts.flatMap((part) => [prose(part.prose), part.scene ? this.scene(title, part.scene) : ""]),
    );
    find("lesson").scrollTop = 0;
    find("lesson-number").textContent = `${lesson + 1} of ${this.lessons.length}`;
    find<HTMLButtonElement>("lesson-back").disabled = lesson === 0;
    find<HTMLButtonElement>("lesson-next").disabled = lesson === this.lessons.length - 1;
  }
}

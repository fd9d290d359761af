import { find, make } from "../viewer/dom.ts";
import type { Kept, Shelf } from "./shelf.ts";
import { newWork, type Work } from "./work.ts";

export const firstScene = `// Change anything, and the picture follows.
param blend = 0.16 in [0, 0.6]
param tint = #ff7a45 in [0, 1]

let block = box(0.36, round=0.06).paint(#e9edf5)
let ring = torus(0.52, 0.07).rotate_z(25deg).rotate_y(time)
let ball = sphere(0.22).translate(y=0.62 + 0.12 * sin(2 * time))

smin(block, (ring | ball).paint(tint), k=blend)
plane(offset=-0.36).paint(#2f4a66)

camera(position=[1.9, 1.4, 2.6], target=[0, 0.15, 0])
background(#2f4a66)
studio()
`;

/** The dialog of saved work and examples. */
export class Gallery {
  private readonly dialog = find<HTMLDialogElement>("gallery");

  constructor(
    private readonly shelf: Shelf,
    private readonly open: (work: Work, kept?: Kept) => void,
  ) {
    find("close").onclick = () => this.dialog.close();
    find("new").onclick = () => this.choose(newWork("untitled", firstScene));
  }

  async show(): Promise<void> {
    find("saved").replaceChildren(...this.shelf.list().map((kept) => this.entryOf(kept)));
    this.dialog.showModal();
    if (find("examples").hasChildNodes()) return;
    const examples: { name: string; text: string }[] = await (await fetch("examples.json")).json();
    const cards = examples.map(({ name, text }) =>
      make(
        "button",
        { onclick: () => this.choose(newWork(name, text)) },
        make("img", { src: `pictures/${name}.jpg`, alt: "", loading: "lazy" }),
        name.replaceAll("_", " "),
      ),
    );
    find("examples").replaceChildren(...cards);
  }

  private choose(work: Work, kept?: Kept): void {
    this.dialog.close();
    this.open(work, kept);
  }

  private entryOf(kept: Kept): HTMLElement {
    const { name } = kept.work;
    const when = new Date(kept.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = (): void => {
      if (!confirm(`Delete "${name}" for good?`)) return;
      this.shelf.remove(kept.key);
      entry.remove();
    };
    const entry = make(
      "li",
      {},
      make("button", { onclick: () => this.choose(kept.work, kept) }, name, make("small", {}, when)),
      make("button", { onclick: remove, ariaLabel: `Delete ${name}` }, "×"),
    );
    return entry;
  }
}

import { find, make } from "../viewer/dom.ts";
import type { Kept, Shelf } from "./shelf.ts";
import { newWork, type Work } from "./work.ts";

export const firstScene = `// Change anything, and the picture follows.
param blend = 0.2 in [0, 0.6]
param tint = #ff3d63 in [0, 1]

fn stripes(p) = mix(tint, #fdb, sin(9 * p.y)^8)
let planet = sphere(0.6).paint(stripes)

// The moons melt into the ring as they cross it.
fn moon(i) = sphere(0.1)
  .translate(1.12, 0.3 * sin(time + 2 * i), 0)
  .rotate_y(i * 72deg + 0.4 * time)
let moons = [moon(i) for i in range(5)]
let ring = smin(torus(1.12, 0.028), moons, k=blend)
  .paint(material(color=#fc6, roughness=0.2))

(planet | ring).rotate(22deg, 0, 14deg)
plane(offset=-0.76).paint(material(color=#014, reflect=0.4))
  .bump(p => 0.0006 * sin(12 * length(p) - 3 * time))

camera(position=[0, -0.2, 5], target=[0, -0.3, 0], fov=32deg)
sun(direction=[-1, 1, 1], color=1.3 * #fed, softness=0.2)
sun(direction=[1, 0.3, -0.6], color=#8cf, softness=0.2)
background(d => mix(#126, #fb9, exp(-20 * abs(d.y))))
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

import { find, make } from "../../viewer/dom.ts";
import type { Kept } from "../document/shelf.ts";
import { newWork } from "../document/work.ts";
import type { Keeper } from "../keeping.ts";
import { attempt } from "../notices.ts";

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

  constructor(private readonly keeper: Keeper) {
    find("new").onclick = () => this.choose(() => keeper.open(newWork("untitled", "sphere(1)\n")));
    find("open-zip").onclick = () => this.choose(async () => find("file-picker").click());
    addEventListener("storage", () => this.dialog.open && this.list());
  }

  async show(): Promise<void> {
    await this.keeper.save();
    this.list();
    this.dialog.showModal();
    if (find("examples").hasChildNodes()) return;
    const examples: { name: string; text: string }[] = await (await fetch("examples.json")).json();
    const cards = examples.map(({ name, text }) =>
      make(
        "button",
        { className: "card", onclick: () => this.choose(() => this.keeper.openExample(name, text)) },
        make("img", { loading: "lazy", src: `pictures/${name}.jpg`, alt: "" }),
        name.replaceAll("_", " "),
      ),
    );
    find("examples").replaceChildren(...cards);
  }

  private choose(open: () => Promise<unknown>): void {
    this.dialog.close();
    attempt(open);
  }

  private list(): void {
    find("saved").replaceChildren(...this.keeper.shelf.list().map((kept) => this.entryOf(kept)));
  }

  private entryOf(kept: Kept): HTMLElement {
    const { shelf } = this.keeper;
    const name = new URLSearchParams(kept.query).get("name") || "untitled";
    const isOpen = kept.key === shelf.openKey;
    const when = new Date(kept.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const picture = shelf.pictureOf(kept);
    const remove = (): void => {
      if (confirm(`Delete "${name}" for good?`) && !shelf.remove(kept))
        alert("Another tab has just changed it, so it is kept.");
      this.list();
    };
    const open = (): void => this.choose(async () => isOpen || this.keeper.openKept(kept));
    return make(
      "li",
      {},
      make(
        "button",
        { className: "card", ariaCurrent: `${isOpen}`, onclick: open },
        picture ? make("img", { src: picture, alt: "" }) : make("span", { className: "blank" }),
        name,
        make("small", {}, isOpen ? "Open now" : when),
      ),
      make("button", { className: "remove", onclick: remove, ariaLabel: `Delete ${name}` }, "×"),
    );
  }
}

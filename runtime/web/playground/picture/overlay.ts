// Editing in the picture: the outline and the handles over it, and the button that writes the camera.
import type { Place } from "../../compiler/inspection.ts";
import { find, make } from "../../viewer/dom.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { cameraEdit, type Edit, edited, spell } from "../document/source.ts";
import type { Store } from "../document/store.ts";
import { main, textOf, withText } from "../document/work.ts";
import { type LiveEdits, liveName, type Variant } from "../live.ts";
import { attempt, say } from "../notices.ts";
import type { Preview } from "../preview.ts";
import { type Handle, Rig, sizeRange } from "./handles.ts";
import { Placement, type Tool } from "./placement.ts";
import { type Selected, Selection } from "./selection.ts";

const tools: Record<string, Tool> = { w: "move", e: "turn", r: "resize" };

function drawn(tag: string, attributes: Record<string, string>, ...children: Element[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A selected shape with one tool in hand. */
class Editing {
  readonly rig: Rig;
  readonly placement: Placement;
  private readonly text: string;

  constructor(
    store: Store,
    readonly selected: Selected,
    private readonly tool: Tool,
  ) {
    this.text = textOf(store.work, selected.mark.file) ?? "";
    this.placement = new Placement(this.text, selected.mark, selected.outlines[0].copy.isFlat);
    this.rig = new Rig(selected.lens, selected.outlines[0], this.placement, tool);
  }

  get start(): number[] {
    return this.placement.start[this.tool];
  }

  get variant(): Variant {
    // In powers of two, so that it stays the same while the view turns.
    const reach = this.tool === "turn" ? 720 : 2 ** Math.ceil(Math.log2(1200 * this.rig.pixel));
    const params = this.start.map((x) =>
      this.tool === "resize"
        ? { start: "1", low: sizeRange[0], high: sizeRange[1] }
        : { start: spell(x), low: x - reach, high: x + reach },
    );
    return {
      file: this.selected.mark.file,
      text: edited(this.text, this.placement.edits(this.tool, [0, 1, 2].map(liveName))),
      params,
    };
  }

  /** The file's text for these numbers, and where the shape then is in it. */
  written(amounts: number[]): { text: string; place: Place } {
    const text = edited(this.text, this.placement.edits(this.tool, amounts));
    const { file, from, to } = this.selected.mark;
    return { text, place: { file, from, to: to + text.length - this.text.length } };
  }
}

export class Overlay {
  readonly selection: Selection;
  private readonly outline = drawn("path", { class: "outline" });
  private readonly group = drawn("g", { class: "handles" });
  private tool: Tool = "move";
  private editing?: Editing;
  private isDragging = false;

  constructor(
    private readonly store: Store,
    preview: Preview,
    private readonly viewer: Viewer,
    private readonly live: LiveEdits,
    private readonly showSource: (place: Place) => void,
  ) {
    this.selection = new Selection(store, preview, viewer, () => this.update());
    find("stage").append(make("div", { id: "overlay" }, drawn("svg", {}, this.outline), drawn("svg", {}, this.group)));
    for (const [key, tool] of Object.entries(tools)) {
      find(tool).onclick = () => this.take(tool);
      find(tool).ariaKeyShortcuts = key;
    }
    find("stage").addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
      if (key === "Escape") this.selection.select();
      if (key in tools && !ctrlKey && !metaKey && !(target instanceof HTMLSelectElement)) this.take(tools[key]);
    });
    find("keep-view").onclick = () => attempt(() => this.writeCamera());

    let press: PointerEvent | undefined;
    viewer.canvas.addEventListener("pointerdown", (event) => {
      press = event.isPrimary && event.button === 0 ? event : undefined;
    });
    viewer.canvas.addEventListener("pointerup", ({ clientX, clientY, offsetX, offsetY }) => {
      if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) < 4)
        attempt(() => this.pick(offsetX, offsetY));
    });
  }

  private async pick(x: number, y: number): Promise<void> {
    const mark = await this.selection.pick(x, y);
    if (mark) this.showSource(mark);
  }

  private async writeCamera(): Promise<void> {
    const lens = await this.selection.lens();
    if (!lens) throw new Error("Nothing was written, because the scene has an error.");
    const { work } = this.store;
    const { file = main, from } = lens.camera.call ?? {};
    const text = textOf(work, file) ?? "";
    const edit = cameraEdit(text, lens.asArguments(), from);
    this.store.edit({
      ...withText(work, file, edited(text, [edit])),
      settings: { ...work.settings, camera: [0, 0, 0] },
    });
    this.showSource({ file, from: edit.from, to: edit.from + edit.insert.length });
    if (edit.losesFormula) say("The camera's formulas are now fixed numbers. Undo brings them back.");
  }

  private take(tool: Tool): void {
    this.tool = tool;
    for (const other of Object.values(tools)) find(other).ariaPressed = `${other === tool}`;
    this.update();
  }

  private update(): void {
    if (this.isDragging) return;
    const { current } = this.selection;
    this.editing = current && new Editing(this.store, current, this.tool);
    find("tools").hidden = !current;
    // The handles stay while an edit is compiled, so that one of them can keep the focus.
    find("overlay").classList.toggle("idle", !current);
    if (!this.editing) return;
    this.draw(this.editing, this.editing.start);
    if (find("stage").matches(":hover, :focus-within")) this.live.prepare(this.editing.variant);
  }

  private draw({ rig, selected }: Editing, amounts: number[]): void {
    this.outline.setAttribute(
      "d",
      selected.outlines
        .map((own) =>
          own.pathFor(selected.lens, (p) =>
            own === selected.outlines[0] || this.tool === "move" ? rig.changed(p, amounts) : p,
          ),
        )
        .join(""),
    );
    const handles = rig.handles(amounts);
    if (`${handles.map(({ label }) => label)}` !== `${[...this.group.children].map(({ ariaLabel }) => ariaLabel)}`)
      this.group.replaceChildren(...handles.map((handle, i) => this.elementFor(handle, i)));
    for (const [i, { line, knob }] of handles.entries())
      for (const [part, data] of [line + knob, line, knob].entries())
        this.group.children[i].children[part].setAttribute("d", data);
  }

  private elementFor({ label, axis }: Handle, index: number): SVGElement {
    const parts = ["grip", "line", "knob"].map((name) => drawn("path", { class: name }));
    const element = drawn("g", { class: `axis-${axis}`, tabindex: "0", role: "button", "aria-label": label }, ...parts);
    element.onpointerenter = () => this.editing && this.live.prepare(this.editing.variant);
    element.onpointerdown = (event) => this.editing && this.drag(this.editing, index, element, event);
    element.onkeydown = (event) => {
      const steps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
      if (!steps || !this.editing) return;
      event.preventDefault();
      this.change(this.editing, (set) =>
        set(this.editing?.rig.handles(this.editing.start)[index].nudged(steps) ?? [], true),
      );
    };
    return element;
  }

  private drag(editing: Editing, index: number, element: SVGElement, press: PointerEvent): void {
    const handle = editing.rig.handles(editing.start)[index];
    const { left, top } = this.viewer.canvas.getBoundingClientRect();
    const placeOf = ({ clientX, clientY }: PointerEvent): [number, number] => [clientX - left, clientY - top];
    element.setPointerCapture(press.pointerId);
    this.change(editing, (set) => {
      let amounts = editing.start;
      element.onpointermove = (event) => {
        amounts = handle.dragged(placeOf(press), placeOf(event));
        set(amounts, false);
      };
      element.onlostpointercapture = () => {
        element.onpointermove = element.onlostpointercapture = null;
        set(amounts, true);
      };
    });
  }

  /** Runs one gesture, which calls `set` with the tool's numbers until the last time. */
  private change(editing: Editing, gesture: (set: (amounts: number[], isLast: boolean) => void) => void): void {
    const { lens, mark, outlines } = editing.selected;
    const { isAutomatic, call } = lens.camera;
    const drag = this.live.begin(editing.variant);
    this.isDragging = true;
    this.viewer.setPaused(true);
    let shown = editing.start;
    gesture((amounts, isLast) => {
      const { text, place } = editing.written(amounts);
      // A camera that frames the shapes would follow them, and undo the move to the eye.
      const pins = isLast && isAutomatic && place.file === (call?.file ?? main) && `${amounts}` !== `${editing.start}`;
      const callStart = call ? call.from + (call.from > mark.from ? place.to - mark.to : 0) : undefined;
      const pin: Edit[] = pins ? [cameraEdit(text, lens.asArguments(), callStart)] : [];
      if (`${amounts}` !== `${shown}` || pins)
        drag.move(
          edited(text, pin),
          amounts.map((x) => [x]),
        );
      shown = amounts;
      this.draw(editing, amounts);
      if (!isLast) return;
      const shift = pin.reduce(
        (sum, { from, to, insert }) => sum + (from <= place.from ? insert.length - (to - from) : 0),
        0,
      );
      const moved = { ...place, from: place.from + shift, to: place.to + shift };
      if (pins) {
        this.store.adjust({ settings: { ...this.store.work.settings, camera: [0, 0, 0] } });
        say("The view is now written as camera(...), so that it stays put.");
      }
      this.isDragging = false;
      this.editing = undefined;
      this.selection.select(moved, outlines[0].copy.near);
      this.showSource(moved);
      drag.end();
    });
  }
}

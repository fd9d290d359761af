import { syntaxTree } from "@codemirror/language";
import type { Extension, Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { toLinear } from "../../viewer/colors.ts";
import { make } from "../../viewer/dom.ts";
import { edited } from "../document/source.ts";
import { type Drag, type LiveEdits, liveName, type Variant } from "../live.ts";

class Swatch extends WidgetType {
  private readonly value: string;

  constructor(
    hex: string,
    private readonly live: LiveEdits,
    private readonly file: string,
  ) {
    super();
    this.value = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  }

  override eq(other: Swatch): boolean {
    return other.value === this.value;
  }

  toDOM(view: EditorView): HTMLElement {
    const input = make("input", {
      type: "color",
      className: "swatch",
      value: this.value,
      tabIndex: -1,
      ariaLabel: "Colour",
    });
    let picking: { drag: Drag; text: string; from: number; to: number } | undefined;
    const present = (): { text: string; from: number; to: number; variant: Variant } => {
      const { from, to } = syntaxTree(view.state).resolveInner(view.posAtDOM(input), 1);
      const text = view.state.doc.toString();
      const params = [{ start: text.slice(from, to), low: 0, high: 1 }];
      return {
        text,
        from,
        to,
        variant: { file: this.file, text: edited(text, [{ from, to, insert: liveName(0) }]), params },
      };
    };
    const ending = (): void => {
      picking?.drag.end();
      picking = undefined;
    };
    input.onclick = () => this.live.prepare(present().variant);
    input.oninput = () => {
      if (!picking) {
        picking = { ...present(), drag: this.live.begin(present().variant) };
        // A picker that stays open tells of no end.
        for (const name of ["pointerdown", "keydown"]) addEventListener(name, ending, { once: true, capture: true });
      }
      const { drag, text, from, to } = picking;
      drag.move(edited(text, [{ from, to, insert: input.value }]), [toLinear(input.value)]);
    };
    input.onchange = input.onblur = ending;
    return input;
  }

  /** A new element would close the open picker. */
  override updateDOM(input: HTMLElement): boolean {
    (input as HTMLInputElement).value = this.value;
    return true;
  }
}

function swatchesOf({ state, viewport }: EditorView, live: LiveEdits, file: string): DecorationSet {
  const all: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    ...viewport,
    enter: ({ name, from, to }) => {
      if (name === "color")
        all.push(Decoration.widget({ widget: new Swatch(state.sliceDoc(from, to), live, file) }).range(from));
    },
  });
  return Decoration.set(all);
}

/** A picker before each colour in the source. */
export function swatches(live: LiveEdits, file: string): Extension {
  return ViewPlugin.define(
    (view) => ({
      decorations: swatchesOf(view, live, file),
      update(update: ViewUpdate): void {
        this.decorations = swatchesOf(update.view, live, file);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

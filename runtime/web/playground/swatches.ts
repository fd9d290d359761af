import { syntaxTree } from "@codemirror/language";
import type { Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { make } from "../viewer/dom.ts";

class Swatch extends WidgetType {
  private readonly value: string;

  constructor(hex: string) {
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
    input.oninput = () => {
      const { from, to, name } = syntaxTree(view.state).resolveInner(view.posAtDOM(input), 1);
      if (name === "color") view.dispatch({ changes: { from, to, insert: input.value }, userEvent: "input.type" });
    };
    return input;
  }

  /** A new element would close the open picker. */
  override updateDOM(input: HTMLElement): boolean {
    (input as HTMLInputElement).value = this.value;
    return true;
  }
}

function swatchesOf({ state, viewport }: EditorView): DecorationSet {
  const all: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    ...viewport,
    enter: ({ name, from, to }) => {
      if (name === "color") all.push(Decoration.widget({ widget: new Swatch(state.sliceDoc(from, to)) }).range(from));
    },
  });
  return Decoration.set(all);
}

/** A picker before each colour in the source. */
export const swatches = ViewPlugin.define(
  (view) => ({
    decorations: swatchesOf(view),
    update(update: ViewUpdate): void {
      this.decorations = swatchesOf(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

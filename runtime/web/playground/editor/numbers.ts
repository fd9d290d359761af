// Changing a number in the source by Alt-drag, or by Alt and the arrow keys.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { edited } from "../document/source.ts";
import { type LiveEdits, liveName, type Variant } from "../live.ts";

interface Literal {
  from: number;
  to: number;
  value: number;
  /** What its last digit is worth. */
  step: number;
  isInDegrees: boolean;
  /** Whether a minus sign before it would be its own. After an operand it would subtract. */
  takesSign: boolean;
  /** As a divisor, it keeps the drag's shader quick. */
  staysPositive: boolean;
}

/** As far as a drag is likely to go, in steps. */
const longestDrag = 400;

function literalAt(state: EditorState, at: number): Literal | undefined {
  const tree = syntaxTree(state);
  const nodes = [
    tree.resolveInner(at, 1),
    tree.resolveInner(at, -1),
    ...(state.sliceDoc(at, at + 1) === "-" ? [tree.resolveInner(at + 1, 1)] : []),
  ];
  const node = nodes.find(({ name }) => name === "number");
  const parts = node && /^(\d*\.?(\d*)(?:e([-+]?\d+))?)(deg)?$/i.exec(state.sliceDoc(node.from, node.to));
  if (!node || !parts) return undefined;
  const before = state.sliceDoc(Math.max(node.from - 400, 0), node.from).replace(/\/\/.*/g, "");
  const sign = /(?:[([{,=:*/%^<>+]|\b(?:then|else|if|in)|\s-\s)\s*(-?)$/.exec(before)?.[1];
  return {
    from: node.from - (sign?.length ?? 0),
    to: node.to,
    value: Number((sign ?? "") + parts[1]),
    step: 10 ** Math.max(Number(parts[3] ?? 0) - parts[2].length, -20),
    isInDegrees: parts[4] !== undefined,
    takesSign: sign !== undefined,
    staysPositive: /(\b(scale|repeat)\([^()]*|\/\s*|\bfov=)$/.test(before),
  };
}

/** It moves by its last digit, so `1.50` moves more finely than `1.5`. */
function shifted({ value, step, takesSign, isInDegrees }: Literal, steps: number): string {
  const count = Math.round(value / step) + steps;
  return (
    ((takesSign ? count : Math.max(count, 0)) * step).toFixed(Math.max(-Math.round(Math.log10(step)), 0)) +
    (isInDegrees ? "deg" : "")
  );
}

function nudge(view: EditorView, steps: number): boolean {
  const literal = literalAt(view.state, view.state.selection.main.head);
  if (!literal) return false;
  const insert = shifted(literal, steps);
  view.dispatch({
    changes: { from: literal.from, to: literal.to, insert },
    selection: { anchor: literal.from + insert.length },
  });
  return true;
}

function variantOf(file: string, text: string, literal: Literal): Variant {
  const { from, to, value, step } = literal;
  const low = Math.max(value - longestDrag * step, literal.staysPositive && value > 0 ? step : -Infinity);
  const insert = literal.isInDegrees ? `(${liveName(0)} * 1deg)` : liveName(0);
  return {
    file,
    text: edited(text, [{ from, to, insert }]),
    params: [{ start: `${value}`, low, high: value + longestDrag * step }],
  };
}

export function numberDragging(live: LiveEdits, file: string): Extension {
  function literalUnder({ altKey, clientX, clientY }: MouseEvent, view: EditorView): Literal | undefined {
    const at = altKey ? view.posAtCoords({ x: clientX, y: clientY }) : null;
    return at === null ? undefined : literalAt(view.state, at);
  }

  function startDrag(event: MouseEvent, view: EditorView): boolean {
    const literal = literalUnder(event, view);
    if (!literal) return false;
    const text = view.state.doc.toString();
    const drag = live.begin(variantOf(file, text, literal));
    const ending = new AbortController();
    let shown = 0;
    const move = ({ clientX }: MouseEvent): void => {
      const steps = Math.round((clientX - event.clientX) / (literal.step < 1 ? 5 : 12));
      const insert = shifted(literal, steps);
      if (steps !== shown) drag.move(edited(text, [{ ...literal, insert }]), [[Number.parseFloat(insert)]]);
      shown = steps;
    };
    ending.signal.onabort = drag.end;
    addEventListener("mousemove", move, { signal: ending.signal });
    // Typing would be lost under the drag's next step.
    for (const name of ["mouseup", "beforeinput"])
      addEventListener(name, () => ending.abort(), { signal: ending.signal });
    view.focus();
    return true;
  }

  return Prec.high([
    EditorView.domEventHandlers({
      mousedown: startDrag,
      mousemove: (event, view) => {
        view.scrollDOM.classList.toggle("alt-held", event.altKey);
        const literal = event.buttons === 0 && literalUnder(event, view);
        if (literal) live.prepare(variantOf(file, view.state.doc.toString(), literal));
      },
    }),
    keymap.of([
      { key: "Alt-ArrowUp", run: (view) => nudge(view, 1), shift: (view) => nudge(view, 10) },
      { key: "Alt-ArrowDown", run: (view) => nudge(view, -1), shift: (view) => nudge(view, -10) },
    ]),
  ]);
}

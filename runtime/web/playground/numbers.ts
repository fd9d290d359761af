// Changing a number in the source by Alt-drag, or by Alt and the arrow keys.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

interface Literal {
  from: number;
  text: string;
  /** Whether a minus sign before it would be its own. After an operand it would subtract. */
  takesSign: boolean;
}

function literalAt(state: EditorState, at: number): Literal | undefined {
  const node = ([1, -1] as const)
    .map((side) => syntaxTree(state).resolveInner(at, side))
    .find(({ name }) => name === "number");
  const digits = node && /^[\d.]+/.exec(state.sliceDoc(node.from, node.to))?.[0];
  if (!node || !digits) return undefined;
  const before = state.sliceDoc(Math.max(node.from - 80, 0), node.from);
  const sign = /(?:[([{,=:*/%^<>+]|\b(?:then|else|if|in)|\s-\s)\s*(-?)$/.exec(before)?.[1];
  return { from: node.from - (sign?.length ?? 0), text: (sign ?? "") + digits, takesSign: sign !== undefined };
}

/** It moves by its last digit, so `1.50` moves more finely than `1.5`. */
function shifted({ text, takesSign }: Literal, steps: number): string {
  const decimals = Math.min(text.split(".")[1]?.length ?? 0, 20);
  const count = Math.round(Number(text) * 10 ** decimals) + steps;
  return ((takesSign ? count : Math.max(count, 0)) / 10 ** decimals).toFixed(decimals);
}

function replace(view: EditorView, from: number, old: string, insert: string): void {
  view.dispatch({
    changes: { from, to: from + old.length, insert },
    selection: { anchor: from + insert.length },
    userEvent: "input.type",
  });
}

function nudge(view: EditorView, steps: number): boolean {
  const literal = literalAt(view.state, view.state.selection.main.head);
  if (literal) replace(view, literal.from, literal.text, shifted(literal, steps));
  return literal !== undefined;
}

function startDrag(event: MouseEvent, view: EditorView): boolean {
  const at = event.altKey ? view.posAtCoords({ x: event.clientX, y: event.clientY }) : null;
  const literal = at === null ? undefined : literalAt(view.state, at);
  if (!literal) return false;
  const pixelsPerStep = literal.text.includes(".") ? 5 : 12;
  const ending = new AbortController();
  let shown = literal.text;
  const move = ({ clientX }: MouseEvent): void => {
    if (view.state.sliceDoc(literal.from, literal.from + shown.length) !== shown) ending.abort();
    const next = shifted(literal, Math.round((clientX - event.clientX) / pixelsPerStep));
    if (next !== shown && !ending.signal.aborted) replace(view, literal.from, shown, next);
    shown = next;
  };
  addEventListener("mousemove", move, { signal: ending.signal });
  addEventListener("mouseup", () => ending.abort(), { signal: ending.signal });
  view.focus();
  return true;
}

export const numberDragging: Extension = Prec.high([
  EditorView.domEventHandlers({
    mousedown: startDrag,
    mousemove: (event, view) => {
      view.scrollDOM.classList.toggle("alt-held", event.altKey);
    },
  }),
  keymap.of([
    { key: "Alt-ArrowUp", run: (view) => nudge(view, 1), shift: (view) => nudge(view, 10) },
    { key: "Alt-ArrowDown", run: (view) => nudge(view, -1), shift: (view) => nudge(view, -10) },
  ]),
]);

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { formatDocument } from "@codemirror/lsp-client";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Param } from "../compiler/types.ts";
import { serverHelp } from "./help.ts";
import { highlighting, sceneLanguage, shaderLanguage } from "./language.ts";
import { numberDragging } from "./numbers.ts";
import { swatches } from "./swatches.ts";

const theme = EditorView.theme(
  {
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
    ".cm-content": { padding: "12px 0", outline: "none" },
    ".cm-line": { padding: "0 14px 0 6px" },
    ".cm-gutters": { background: "var(--ground)", border: "0", color: "#6b7488", paddingLeft: "8px" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#2f3d5c" },
    ".cm-tooltip, .cm-panels": { background: "var(--raised)", border: "1px solid var(--line)", color: "var(--ink)" },
    ".cm-tooltip": { borderRadius: "8px", boxShadow: "0 8px 24px #0007" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "#2f3d5c" },
  },
  { dark: true },
);

// Tab is left alone, so that it moves the focus as it does everywhere else.
function basics(label: string): Extension {
  return [
    theme,
    highlighting,
    lineNumbers(),
    drawSelection(),
    bracketMatching(),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

export class SceneEditor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, edited: () => void) {
    this.extensions = [
      keymap.of([...closeBracketsKeymap, ...historyKeymap, ...lintKeymap]),
      basics("The scene's source"),
      sceneLanguage,
      history(),
      closeBrackets(),
      indentOnInput(),
      numberDragging,
      swatches,
      serverHelp,
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged }) => docChanged && edited()),
    ];
    const view = new EditorView({ parent });
    this.view = view;
    // A list of errors that opens below must not hide the line that is being typed.
    new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(parent);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo does not lead back into the scene before. */
  open(doc: string): void {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** Gives whether the source has that param with a plain number for its value. */
  setParam({ name, inDegrees }: Param, value: number): boolean {
    const found = new RegExp(`^([ \\t]*param +${name} *= *)-?[\\d.]+(?:deg)?(?= +in\\b)`, "m").exec(this.text);
    if (!found) return false;
    const insert = `${Number((inDegrees ? (value / Math.PI) * 180 : value).toPrecision(10))}${inDegrees ? "deg" : ""}`;
    const changes = { from: found.index + found[1].length, to: found.index + found[0].length, insert };
    this.view.dispatch({ changes, userEvent: "input.type" });
    return true;
  }

  format(): void {
    formatDocument(this.view);
  }

  /** The column counts characters from 1, as diagnostics do. */
  goTo(line: number, column: number): void {
    const { doc } = this.view.state;
    if (line < 1 || line > doc.lines) return;
    const { from, text } = doc.line(line);
    this.view.dispatch({
      selection: { anchor: from + [...text].slice(0, column - 1).join("").length },
      scrollIntoView: true,
    });
    this.view.focus();
  }
}

/** Gives the function that sets its text. */
export function shaderReader(parent: HTMLElement): (code: string) => void {
  const view = new EditorView({
    parent,
    extensions: [basics("The shader"), shaderLanguage, EditorState.readOnly.of(true)],
  });
  return (insert) =>
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor: 0 } });
}

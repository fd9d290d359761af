// What the editor shares with the pane that shows the shader.
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { highlighting } from "./language.ts";

const theme = EditorView.theme(
  {
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65" },
    ".cm-content": { padding: "12px 0", outline: "none" },
    ".cm-line": { padding: "0 14px 0 6px" },
    ".cm-gutters": { background: "var(--ground)", border: "0", color: "#6b7488", paddingLeft: "8px" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#2f3d5c" },
    ".cm-selectionBackground": { background: "#283349" },
    ".cm-tooltip, .cm-panels": { background: "var(--raised)", border: "1px solid var(--line)", color: "var(--ink)" },
    ".cm-tooltip": { borderRadius: "8px", boxShadow: "0 8px 24px #0007" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "#2f3d5c" },
  },
  { dark: true },
);

// Tab moves the focus, as it does everywhere else.
export function basics(label: string): Extension {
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

import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { findReferencesKeymap } from "@codemirror/lsp-client";
import { Annotation, EditorState, type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, showDialog, type ViewUpdate } from "@codemirror/view";
import type { Place } from "../../compiler/inspection.ts";
import type { Edit } from "../document/source.ts";
import type { Cause, Store } from "../document/store.ts";
import { compilesAlike, main, textOf, type Work, withText } from "../document/work.ts";
import type { LiveEdits } from "../live.ts";
import { attempt, say } from "../notices.ts";
import { basics } from "./basics.ts";
import { SceneHelp } from "./help.ts";
import { sceneLanguage, shaderLanguage } from "./language.ts";
import { numberDragging } from "./numbers.ts";
import { swatches } from "./swatches.ts";

/** Marks what the editor is told, and must not tell back. */
const told = Annotation.define<true>();

function difference(old: string, text: string): Edit {
  let [from, tail] = [0, 0];
  while (from < old.length && old[from] === text[from]) from++;
  while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

/** Enter starts a new line where the word is complete already. */
function declineSameWord(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  if (selectedCompletion(view.state)?.label === /\w*$/.exec(view.state.sliceDoc(Math.max(head - 200, 0), head))?.[0])
    closeCompletion(view);
  return false;
}

/** Shows one text file of the document. It keeps no history of its own. */
export class SceneEditor {
  file = main;
  private readonly view: EditorView;
  private readonly help = new SceneHelp();
  private isTyping = false;

  constructor(
    parent: HTMLElement,
    private readonly store: Store,
    private readonly live: LiveEdits,
    private readonly listener: { caretMoved(place: Place): void; show(place: Place): void },
  ) {
    const view = new EditorView({ parent });
    this.view = view;
    // A list of errors that opens below must not hide the line that is being typed.
    new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(parent);
    store.listen((before, cause) => this.follow(before, cause));
  }

  open(file: string): void {
    this.file = file;
    this.help.share(this.store.work);
    this.view.setState(EditorState.create({ doc: textOf(this.store.work, file), extensions: this.extensions() }));
  }

  select(from: number, to: number): void {
    this.view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true, annotations: told.of(true) });
  }

  focus(): void {
    this.view.focus();
  }

  async format(): Promise<void> {
    const { work } = this.store;
    const tidy = await this.help.formatted(work, this.view);
    if (!tidy) return say("Nothing was formatted, because the file has a syntax error.");
    if (textOf(tidy, this.file) === textOf(work, this.file)) return say("It is formatted already.");
    if (compilesAlike(work, this.store.work)) this.store.edit({ ...tidy, settings: this.store.work.settings });
  }

  private async rename(): Promise<void> {
    const { view } = this;
    const { work } = this.store;
    const word = view.state.wordAt(view.state.selection.main.head);
    if (!word) return;
    const { close, result } = showDialog(view, {
      label: "New name",
      input: { value: view.state.sliceDoc(word.from, word.to) },
      focus: true,
      submitLabel: "Rename",
    });
    const name = (await result)?.querySelector("input")?.value;
    view.dispatch({ effects: close });
    if (!name) return;
    if (!compilesAlike(work, this.store.work)) return say("Nothing was renamed, because the text has changed.");
    const renamed = await this.help.renamed(work, view, word.from, name);
    if (compilesAlike(work, this.store.work)) this.store.edit({ ...renamed, settings: this.store.work.settings });
  }

  private async goToDefinition(): Promise<void> {
    const place = await this.help.definition(this.store.work, this.view, this.view.state.selection.main.head);
    if (place) this.listener.show(place);
  }

  private follow(before: Work, cause: Cause): void {
    const { work } = this.store;
    const text = textOf(work, this.file);
    if (cause === "open" || text === undefined) {
      this.open(main);
      return;
    }
    if (this.isTyping) return;
    const changed = [...new Set([...before.files.keys(), ...work.files.keys()])].filter(
      (file) => file !== this.file && before.files.get(file) !== work.files.get(file),
    );
    if (changed.length > 0) this.help.share(work, changed);
    if (text === textOf(before, this.file)) return;
    const changes = difference(this.view.state.doc.toString(), text);
    // Undo shows its place, and a slider leaves the caret alone.
    const selection = this.view.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
    this.view.dispatch({ changes, selection, scrollIntoView: this.view.hasFocus, annotations: told.of(true) });
  }

  private tell({ docChanged, selectionSet, transactions, state }: ViewUpdate): void {
    if (transactions.some((own) => own.annotation(told))) return;
    if (docChanged) {
      this.view.dom.classList.remove("without-signature");
      this.isTyping = true;
      this.store.edit(
        withText(this.store.work, this.file, state.doc.toString()),
        transactions.some((own) => own.isUserEvent("input.paste")) ? undefined : "typing",
      );
      this.isTyping = false;
    }
    const { head } = state.selection.main;
    if (docChanged || selectionSet) this.listener.caretMoved({ file: this.file, from: head, to: head });
  }

  private extensions(): Extension {
    const isScene = this.file === main || this.file.endsWith(".sdf");
    const always = (work: () => Promise<void>) => (): boolean => {
      attempt(work);
      return true;
    };
    const hideSignature = (view: EditorView): boolean => {
      view.dom.classList.add("without-signature");
      return false;
    };
    const forScenes = [
      Prec.highest(
        keymap.of([
          { key: "Tab", run: acceptCompletion },
          { key: "Enter", run: declineSameWord },
          { key: "Escape", run: hideSignature },
          { key: "Shift-Alt-f", run: always(() => this.format()) },
          { key: "F2", run: always(() => this.rename()) },
          { key: "F12", run: always(() => this.goToDefinition()) },
          ...findReferencesKeymap,
        ]),
      ),
      numberDragging(this.live, this.file),
      swatches(this.live, this.file),
      this.help.pluginFor(this.file),
    ];
    return [
      isScene ? [sceneLanguage, forScenes] : shaderLanguage,
      keymap.of([...closeBracketsKeymap, ...lintKeymap]),
      basics(this.file === main ? "The scene's source" : `The text of ${this.file}`),
      closeBrackets(),
      indentOnInput(),
      EditorView.lineWrapping,
      EditorView.updateListener.of((update) => this.tell(update)),
    ];
  }
}

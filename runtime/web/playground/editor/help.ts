// The language server's help, for the scene files of the document.
import {
  hoverTooltips,
  LSPClient,
  LSPPlugin,
  serverCompletion,
  serverDiagnostics,
  signatureHelp,
  type Transport,
} from "@codemirror/lsp-client";
import { type Extension, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import purify from "dompurify";
import { edited, type Stretch } from "../document/source.ts";
import { compilerFiles, main, textOf, type Work, withText } from "../document/work.ts";
import { Remote } from "../remote.ts";
import { sceneLanguage } from "./language.ts";

type Range = Record<"start" | "end", { line: number; character: number }>;
type TextEdit = { range: Range; newText: string };

const folder = "file:///project/";
const mainFile = "the scene.sdf";
const uriOf = (file: string): string =>
  folder + (file === main ? mainFile : file).split("/").map(encodeURIComponent).join("/");

function fileOf(uri: string): string {
  const name = decodeURIComponent(uri.slice(folder.length));
  return name === mainFile ? main : name;
}

function stretchOf(text: string, { start, end }: Range): Stretch {
  const lines = Text.of(text.split("\n"));
  const [from, to] = [start, end].map(({ line, character }) =>
    line < lines.lines ? lines.line(line + 1).from + character : text.length,
  );
  return { from, to };
}

function withEdits(work: Work, file: string, edits: TextEdit[]): Work {
  const text = textOf(work, file) ?? "";
  return withText(
    work,
    file,
    edited(
      text,
      edits.map(({ range, newText }) => ({ ...stretchOf(text, range), insert: newText })),
    ),
  );
}

export class SceneHelp {
  private readonly server = new Remote();
  private readonly listeners = new Set<(message: string) => void>();
  private readonly client = new LSPClient({
    extensions: [serverCompletion(), hoverTooltips(), signatureHelp(), serverDiagnostics()],
    timeout: 30_000,
    // A hover can quote a string from the scene.
    sanitizeHTML: (html) =>
      purify.sanitize(html, {
        ALLOWED_TAGS: ["p", "pre", "code", "span", "em", "strong", "br", "hr"],
        ALLOWED_ATTR: ["class"],
      }),
    highlightLanguage: () => sceneLanguage,
  });

  constructor() {
    const transport: Transport = {
      subscribe: (listener) => this.listeners.add(listener),
      unsubscribe: (listener) => this.listeners.delete(listener),
      send: (message) => this.send(message),
    };
    this.client.connect(transport);
  }

  pluginFor(file: string): Extension {
    return this.client.plugin(uriOf(file), "sdf");
  }

  /** Gives the server the files that are not open, and tells it of those that are `changed`. */
  share(work: Work, changed: string[] = []): void {
    this.server.call("keep", "/project/", { ...compilerFiles(work), [mainFile]: work.text }).catch(() => {});
    this.client.notification("workspace/didChangeWatchedFiles", {
      changes: changed.map((file) => ({ uri: uriOf(file), type: 2 })),
    });
  }

  /** Nothing if the file has a syntax error. */
  async formatted(work: Work, view: EditorView): Promise<Work | undefined> {
    const edits = await this.ask<TextEdit[] | null>("formatting", view, 0, {
      options: { tabSize: 2, insertSpaces: true },
    });
    return edits ? withEdits(work, fileOf(LSPPlugin.get(view)?.uri ?? ""), edits) : undefined;
  }

  /** In every file. Throws the server's reason if it refuses. */
  async renamed(work: Work, view: EditorView, at: number, newName: string): Promise<Work> {
    this.share(work);
    const { changes } = await this.ask<{ changes: Record<string, TextEdit[]> }>("rename", view, at, { newName });
    return Object.entries(changes).reduce((all, [uri, edits]) => withEdits(all, fileOf(uri), edits), work);
  }

  async definition(work: Work, view: EditorView, at: number): Promise<(Stretch & { file: string }) | undefined> {
    const found = await this.ask<{ uri: string; range: Range } | null>("definition", view, at);
    return found
      ? { file: fileOf(found.uri), ...stretchOf(textOf(work, fileOf(found.uri)) ?? "", found.range) }
      : undefined;
  }

  private ask<Answer>(method: string, view: EditorView, at: number, more: object = {}): Promise<Answer> {
    const plugin = LSPPlugin.get(view);
    if (!plugin) throw new Error("Only a scene file has that.");
    this.client.sync();
    return this.client.request(`textDocument/${method}`, {
      textDocument: { uri: plugin.uri },
      position: plugin.toPosition(at),
      ...more,
    });
  }

  /** After a crash the server starts again by itself, so only that message is lost. */
  private async send(message: string): Promise<void> {
    const { id, params } = JSON.parse(message);
    const lost =
      id === undefined
        ? { method: "textDocument/publishDiagnostics", params: { uri: params?.textDocument?.uri, diagnostics: [] } }
        : { id, result: null };
    for (const answer of await this.server.call("serve", message).catch(() => [lost]))
      for (const listener of this.listeners) listener(JSON.stringify(answer));
  }
}

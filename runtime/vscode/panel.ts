import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import {
  type Disposable,
  type FileSystemWatcher,
  type TextDocument,
  Uri,
  ViewColumn,
  type Webview,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import { PreviewCompiler } from "./compiler.ts";
import { jobFor } from "./files.ts";
import type { Picture } from "./messages.ts";

/** In milliseconds. */
const typingPause = 120;

/** Nothing of a scene is in it: scenes arrive as messages, and only our own script may run. */
function markup(webview: Webview, home: Uri): string {
  const nonce = randomUUID();
  const address = (name: string): Uri => webview.asWebviewUri(Uri.joinPath(home, name));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
<link rel="stylesheet" href="${address("view.css")}">
<body>
<script nonce="${nonce}" src="${address("view.js")}"></script>`;
}

/** The one preview, which follows the scene that is being edited. */
export class PreviewPanel implements Disposable {
  private panel?: WebviewPanel;
  private document?: TextDocument;
  private uris = new Set<string>();
  private timer?: ReturnType<typeof setTimeout>;
  private edition = 0;
  private readonly compiler = new PreviewCompiler();
  private readonly listeners: Disposable[];

  constructor(
    private readonly home: Uri,
    watcher: FileSystemWatcher,
  ) {
    const changed = (uri: Uri): void => {
      if (this.uris.has(uri.toString())) this.refreshSoon();
    };
    this.listeners = [
      workspace.onDidChangeTextDocument(({ document }) => changed(document.uri)),
      workspace.onDidCloseTextDocument(({ uri }) => changed(uri)),
      watcher.onDidChange(changed),
      watcher.onDidCreate(changed),
      watcher.onDidDelete(changed),
      window.onDidChangeActiveTextEditor((editor) => {
        // Whoever opens an import wants to see the scene that uses it.
        const isOther = editor?.document.languageId === "sdf" && !this.uris.has(editor.document.uri.toString());
        if (this.panel && isOther) this.follow(editor.document);
      }),
    ];
  }

  open(document: TextDocument): void {
    this.panel ??= this.create();
    this.panel.reveal(undefined, true);
    this.follow(document);
  }

  dispose(): void {
    this.panel?.dispose();
    for (const listener of this.listeners) listener.dispose();
  }

  private create(): WebviewPanel {
    const panel = window.createWebviewPanel(
      "sdfc.preview",
      "Preview",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [this.home], retainContextWhenHidden: true },
    );
    panel.webview.html = markup(panel.webview, this.home);
    // Its one message says that it has loaded.
    panel.webview.onDidReceiveMessage(() => this.refreshSoon());
    panel.onDidDispose(() => {
      this.panel = this.document = undefined;
      this.uris.clear();
      this.compiler.dispose();
    });
    return panel;
  }

  private follow(document: TextDocument): void {
    this.document = document;
    this.uris = new Set([document.uri.toString()]);
    if (this.panel) this.panel.title = `Preview ${posix.basename(document.uri.path)}`;
    this.refreshSoon();
  }

  private refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => this.refresh().catch((error) => window.showErrorMessage(`The preview failed: ${error}`)),
      typingPause,
    );
  }

  private async refresh(): Promise<void> {
    const edition = ++this.edition;
    const source = this.document?.uri.toString();
    // A document that was closed and opened again is another object.
    const document = workspace.textDocuments.find(({ uri }) => uri.toString() === source);
    if (!source || !document) return;
    const { job, uris } = await jobFor(document);
    if (edition !== this.edition || !this.panel) return;
    this.uris = uris;
    const scene = await this.compiler.compile(job);
    if (!scene) return;
    const folder = posix.dirname(job.name).replace(/\/?$/, "/");
    for (const problem of scene.diagnostics)
      problem.text = problem.text
        .split("\n")
        .map((line) => (line.startsWith(folder) ? line.slice(folder.length) : line))
        .join("\n");
    await this.panel?.webview.postMessage({ source, scene } satisfies Picture);
  }
}

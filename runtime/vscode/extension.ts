import { dirname } from "node:path";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { type Executable, LanguageClient } from "vscode-languageclient/node";
import { PreviewPanel } from "./panel.ts";

let client: LanguageClient | undefined;

function serverCommand(context: ExtensionContext): Executable {
  // On Windows, the server finds files on the drive that it starts on.
  const scene = workspace.textDocuments.find(({ languageId, uri }) => languageId === "sdf" && uri.scheme === "file");
  const root = workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file");
  const cwd = root?.uri.fsPath ?? (scene && dirname(scene.uri.fsPath));
  const own = workspace.getConfiguration("sdfc").get<string>("path");
  if (own) return { command: own, args: ["lsp"], options: { cwd } };
  return {
    command: process.execPath,
    args: [context.asAbsolutePath("command.cjs"), "lsp"],
    options: { cwd, env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
  };
}

export async function activate(context: ExtensionContext): Promise<void> {
  const watcher = workspace.createFileSystemWatcher("**/*.{sdf,glsl}");
  const preview = new PreviewPanel(context.extensionUri, watcher);
  context.subscriptions.push(
    watcher,
    preview,
    commands.registerCommand("sdfc.preview", () => {
      const document = window.activeTextEditor?.document;
      if (document?.languageId === "sdf") preview.open(document);
    }),
  );
  client = new LanguageClient("sdfc", "sdfc", serverCommand(context), {
    documentSelector: [
      { language: "sdf", scheme: "file" },
      { language: "sdf", scheme: "untitled" },
    ],
    synchronize: { fileEvents: watcher },
  });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}

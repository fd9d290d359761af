import { LSPClient, languageServerExtensions, type Transport } from "@codemirror/lsp-client";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import purify from "dompurify";
import { sceneLanguage } from "./language.ts";
import { Remote } from "./remote.ts";

const server = new Remote();
const listeners = new Set<(message: string) => void>();

const client = new LSPClient({
  extensions: languageServerExtensions(),
  timeout: 30_000,
  // A hover can quote a string from the scene.
  sanitizeHTML: (html) =>
    purify.sanitize(html, {
      ALLOWED_TAGS: ["p", "pre", "code", "span", "em", "strong", "br", "hr"],
      ALLOWED_ATTR: ["class"],
    }),
  highlightLanguage: () => sceneLanguage,
});

const transport: Transport = {
  subscribe: (listener) => listeners.add(listener),
  unsubscribe: (listener) => listeners.delete(listener),
  send: (message) =>
    server.call("serve", message).then(
      (answers) => {
        for (const answer of answers) for (const listener of listeners) listener(JSON.stringify(answer));
      },
      () => client.disconnect(),
    ),
};

client.connect(transport);

/** The language server's help. One that has crashed starts again at the next edit. */
export const serverHelp: Extension = [
  client.plugin("file:///scene.sdf", "sdf"),
  EditorView.updateListener.of(({ docChanged }) => {
    if (docChanged && !client.connected) client.connect(transport);
  }),
];

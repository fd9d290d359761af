// Colours and indentation. The rules suit GLSL well enough too.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface Place {
  isInComment: boolean;
  /** For each open bracket, the indentation of its line. */
  open: number[];
}

function wordsOf(text: string): Set<string> {
  return new Set(text.split(" "));
}

function languageWith(name: string, keywords: Set<string>): StreamLanguage<Place> {
  function token(stream: StringStream, place: Place): string | null {
    if (place.isInComment || stream.match("/*")) {
      place.isInComment = !stream.match(/^.*?\*\//);
      if (place.isInComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return "string";
    if (stream.match(/^#(?:[\da-f]{6}|[\da-f]{3})\b/i)) return "color";
    if (stream.match(/^(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?(?:deg)?/i)) return "number";
    if (stream.match(/^[a-z_]\w*/i)) {
      if (keywords.has(stream.current())) return "keyword";
      if (stream.match("(", false)) return "variableName.function";
      return stream.match(/^(?:=(?![=>])|:)/, false) ? "labelName" : "variableName";
    }
    const symbol = stream.next() ?? "";
    if ("([{".includes(symbol)) place.open.push(stream.indentation());
    if (")]}".includes(symbol)) place.open.pop();
    return null;
  }
  return StreamLanguage.define<Place>({
    name,
    token,
    startState: () => ({ isInComment: false, open: [] }),
    indent: ({ open }, after, { unit }) =>
      (open.at(-1) ?? -unit) + (/^[)\]}]/.test(after) ? 0 : /^[.|&]/.test(after) ? 2 * unit : unit),
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[)\]}.|&]$/ },
  });
}

export const sceneLanguage = languageWith(
  "sdf",
  wordsOf("let param fn import if then else for in and or not true false"),
);

export const shaderLanguage = languageWith(
  "glsl",
  wordsOf(
    "const uniform struct return if else for while break continue in out inout true false void bool int uint float",
  ),
);

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, class: "sdf-comment" },
    { tag: tags.keyword, class: "sdf-keyword" },
    { tag: tags.number, class: "sdf-number" },
    { tag: [tags.string, tags.color], class: "sdf-string" },
    { tag: tags.function(tags.variableName), class: "sdf-call" },
    { tag: tags.labelName, class: "sdf-label" },
  ]),
);

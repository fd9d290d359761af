// The playground's reference and tutorial, from the manual's own pages.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";

/**
 * Links lead to pages that the playground lacks, so only their words stay.
 * @param {string} markdown
 * @returns {string}
 */
function html(markdown) {
  return marked.parse(markdown.replace(/(?<!!)\[([^\]]+)\]\([^)]+\)/g, "$1"), { async: false });
}

/**
 * @param {string} topic
 * @param {string} section
 * @returns {import("./playground/panels/guide.ts").Entry[]}
 */
function entriesOf(topic, section) {
  const rows = [...section.matchAll(/^\| `((\w+)[^`]*)` \| (.*) \|$/gm)];
  if (rows.length > 0)
    return rows.map(([, signature, name, doc]) => ({ name, topic, signature, doc: html(doc), example: "" }));
  const [, signature = "", doc = ""] = /^`(.*)`\n\n((?:\S.*\n)+)/m.exec(section) ?? [];
  const example = [...section.matchAll(/^ {4}(.*)/gm)].map(([, line]) => line).join("\n");
  return [
    {
      name: section.split("\n")[0],
      topic,
      signature,
      doc: html(doc),
      example,
      picture: /src="([^"]+)"/.exec(section)?.[1],
    },
  ];
}

/**
 * @param {string} section
 * @returns {import("./playground/panels/guide.ts").Lesson}
 */
function lessonOf(section) {
  const [title, ...lines] = section.split("\n");
  const pieces = lines.join("\n").split(/```sdf\n(.*?)```/s);
  return {
    title,
    parts: pieces.flatMap((prose, i) => (i % 2 === 0 ? { prose: html(prose), scene: pieces[i + 1] } : [])),
  };
}

/**
 * @param {string} docs
 * @param {string} site
 * @returns {void}
 */
export function writeGuide(docs, site) {
  /** @param {string} name */
  const sectionsOf = (name) => readFileSync(join(docs, name), "utf8").split(/^## /m).slice(1);
  const entries = sectionsOf("builtins.md").flatMap((topic) =>
    topic
      .split(/^### /m)
      .slice(1)
      .flatMap((section) => entriesOf(topic.split("\n")[0], section)),
  );
  const lessons = sectionsOf("tutorial.md").map(lessonOf);
  writeFileSync(join(site, "guide.json"), JSON.stringify({ entries, lessons }));
  for (const name of readdirSync(join(docs, "images")))
    if (/^(builtins|tutorial-.*)$/.test(name))
      cpSync(join(docs, "images", name), join(site, "images", name), { recursive: true });
}

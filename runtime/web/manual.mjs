// The manual as static pages. They keep the repository's layout, so every link is relative and any path can serve them.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { marked } from "marked";

/**
 * The title and the sections' names are HTML. `sections` maps an anchor to a name.
 * @typedef {{ title: string, body: string, sections: Map<string, string> }} Page
 */

const home = "README.md";
const media = /\.(png|jpe?g|gif|webp|svg|mp4|webm)$/;

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {string} html */
const withoutTags = (html) => html.replace(/<[^>]*>/g, "");

/**
 * Where a file or folder of the repository stands in the manual.
 * @param {string} path
 * @returns {string}
 */
function placeOf(path) {
  if (path === home) return "index.html";
  // Hosts leave hidden files out.
  const shown = path.replace(/(^|\/)\./g, "$1dot-");
  return media.test(path) ? shown : `${shown.replace(/\.md$/, "")}.html`;
}

/**
 * @param {string} from A path in the repository
 * @param {string} place
 * @returns {string}
 */
function addressOf(from, place) {
  return encodeURI(posix.relative(posix.dirname(`/manual/${placeOf(from)}`), posix.join("/manual", place)));
}

/**
 * Headings get the anchors that GitHub gives them, so that one link serves in both places.
 * @param {string} markdown
 * @returns {Page}
 */
function markdownPage(markdown) {
  const taken = new Set();
  const sections = new Map();
  let title = "";
  const body = marked
    .parse(markdown, { async: false })
    .replace(/<h([1-6])>(.*?)<\/h\1>/gs, (_, level, html) => {
      const name = withoutTags(html);
      const slug = name
        .toLowerCase()
        .replace(/&#?\w+;|[^\p{L}\p{N}_ -]/gu, "")
        .replaceAll(" ", "-");
      let id = slug;
      for (let copy = 1; taken.has(id); copy++) id = `${slug}-${copy}`;
      taken.add(id);
      title ||= name;
      if (level === "2") sections.set(id, name);
      return `<h${level} id="${id}">${html}<a class="anchor" href="#${id}" aria-label="Link to this section"></a></h${level}>`;
    })
    .replace(/<table>.*?<\/table>/gs, (table) => {
      const isGallery = !/<td[^>]*>(?!<a [^>]*><img|<img|<\/td>)/.test(table);
      return `<div class="${isGallery ? "gallery" : "table"}">${table}</div>`;
    });
  return { title, body, sections };
}

/**
 * Examples and code that the manual links to get pages too, since a browser would download them.
 * @param {string} root
 * @param {string} path
 * @returns {Page}
 */
function pageOf(root, path) {
  const file = join(root, path);
  if (path.endsWith(".md")) return markdownPage(readFileSync(file, "utf8"));
  const title = escaped(path);
  /** @param {string} name */
  const entry = (name) => `<li><a href="${encodeURI(`${posix.basename(path)}/${name}`)}">${escaped(name)}</a></li>`;
  /** @param {string} content */
  const page = (content) => ({ title, body: `<h1>${title}</h1>\n${content}`, sections: new Map() });
  if (statSync(file).isDirectory()) return page(`<ul>${readdirSync(file).sort().map(entry).join("")}</ul>`);
  const bytes = readFileSync(file);
  if (bytes.includes(0))
    return page(
      `<a download="${escaped(posix.basename(path))}" href="data:;base64,${bytes.toString("base64")}">Download</a>`,
    );
  return page(`<pre><code>${escaped(bytes.toString())}</code></pre>`);
}

/**
 * The pages under the README's headings, in the order of its tables, and then those that no table names.
 * @param {string} root
 * @returns {Map<string, string[]>}
 */
function contentsOf(root) {
  const docs = readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" });
  const unlisted = new Set([
    ...docs.sort().flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
    "CHANGELOG.md",
  ]);
  const contents = new Map([["", [home]]]);
  let heading = "";
  for (const token of marked.lexer(readFileSync(join(root, home), "utf8"))) {
    if (token.type === "heading" && token.depth > 1) heading = token.text;
    if (token.type !== "table") continue;
    for (const [, path] of token.raw.matchAll(/\]\(([^)#]+\.md)\)/g))
      if (unlisted.delete(path)) contents.set(heading, [...(contents.get(heading) ?? []), path]);
  }
  if (unlisted.size > 0) contents.set("More", [...(contents.get("More") ?? []), ...unlisted]);
  return contents;
}

/**
 * @param {string} current
 * @param {Map<string, string[]>} contents
 * @param {Map<string, Page>} pages
 * @returns {string}
 */
function navigation(current, contents, pages) {
  /** @param {string} path */
  const item = (path) => {
    const { title, sections } = /** @type {Page} */ (pages.get(path));
    if (path !== current) return `<li><a href="${addressOf(current, placeOf(path))}">${title}</a></li>`;
    const inner = [...sections].map(([id, name]) => `<li><a href="#${id}">${name}</a></li>`).join("");
    return `<li><a href="#" aria-current="page">${title}</a><ul>${inner}</ul></li>`;
  };
  return [...contents]
    .map(([heading, paths]) => `${heading && `<h2>${escaped(heading)}</h2>`}<ul>${paths.map(item).join("\n")}</ul>`)
    .join("\n");
}

/**
 * @param {string} path
 * @param {Page} page
 * @param {string} links
 * @returns {string}
 */
function documentOf(path, { title, body }, links) {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${path === home ? "" : `${title} - `}sdfc manual</title>
<link rel="icon" href="${addressOf(path, "../icon.svg")}">
<link rel="stylesheet" href="${addressOf(path, "manual.css")}">
<header>
<a href="${addressOf(path, placeOf(home))}">sdfc manual</a>
<a href="#manual:contents" class="to-contents">Contents</a>
<a href="${addressOf(path, "../index.html")}">Playground</a>
</header>
<main>
${body}
</main>
<nav id="manual:contents" aria-label="Contents">
${links}
</nav>
</html>
`;
}

/**
 * Writes `site`/manual from the repository at `root`. A broken link throws, before anything is written.
 * @param {string} root
 * @param {string} site
 * @returns {void}
 */
export function writeManual(root, site) {
  const contents = contentsOf(root);
  const pages = new Map([...contents.values()].flat().map((path) => [path, pageOf(root, path)]));
  /** @type {Set<string>} */
  const pictures = new Set();
  /** @type {string[]} */
  const broken = [];

  /**
   * Adds what the link leads to, and gives its address.
   * @param {string} from
   * @param {string} link
   */
  function follow(from, link) {
    if (/^([a-z]+:|\/\/)/.test(link)) return link;
    const [file, anchor] = link.split("#").map(decodeURIComponent);
    const path = file ? posix.join(posix.dirname(from), file).replace(/\/$/, "") : from;
    if (/^\.\.?(\/|$)/.test(path) || !existsSync(join(root, path))) broken.push(`${from}: ${link}: no such file`);
    else if (media.test(path)) pictures.add(path);
    else {
      const page = pages.get(path) ?? pageOf(root, path);
      pages.set(path, page);
      if (anchor && !page.body.includes(` id="${anchor}"`)) broken.push(`${from}: ${link}: no such heading`);
    }
    return `${file && addressOf(from, placeOf(path))}${anchor ? `#${anchor}` : ""}`;
  }

  // The loop also reaches the pages that it adds.
  for (const [path, page] of pages)
    page.body = page.body.replace(
      /(<\w[^<>]*? (?:href|src)=")([^"]*)/g,
      (_, start, link) => `${start}${follow(path, link)}`,
    );
  if (broken.length > 0) throw new Error(`the manual has broken links:\n${broken.join("\n")}`);

  const folder = join(site, "manual");
  rmSync(folder, { recursive: true, force: true });
  cpSync(new URL("manual.css", import.meta.url), join(folder, "manual.css"));
  for (const path of pictures) cpSync(join(root, path), join(folder, placeOf(path)));
  for (const [path, page] of pages) {
    mkdirSync(join(folder, posix.dirname(placeOf(path))), { recursive: true });
    writeFileSync(join(folder, placeOf(path)), documentOf(path, page, navigation(path, contents, pages)));
  }
}

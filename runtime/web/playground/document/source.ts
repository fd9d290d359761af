// Small rewrites of a scene's text.
import type { Param } from "../../compiler/types.ts";
import { hexOf, toLinear } from "../../viewer/colors.ts";
import { main, textOf, type Work, withText } from "./work.ts";

export interface Stretch {
  from: number;
  to: number;
}
export interface Edit extends Stretch {
  insert: string;
}

/** Those at one place stay in their order. */
export function edited(text: string, edits: Edit[]): string {
  const sorted = [...edits].sort((a, b) => a.from - b.from || a.to - b.to);
  return sorted.reduceRight((all, { from, to, insert }) => all.slice(0, from) + insert + all.slice(to), text);
}

export const spell = (x: number): string => `${Number(x.toPrecision(10))}`;

/** Comments become blanks, and strings quotes. */
function codeOf(text: string): string {
  return text.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"/g, (part) =>
    part.replace(/./g, part[0] === '"' ? '"' : " "),
  );
}

/** The first place where `ending` matches outside all brackets that open after `from`. */
function endOf(code: string, from: number, ending: RegExp): number {
  for (let at = from, depth = 0; at < code.length; at++) {
    ending.lastIndex = at;
    if (depth === 0 && ending.test(code)) return at;
    depth += Number("([{".includes(code[at])) - Number(")]}".includes(code[at]));
  }
  return code.length;
}

/** The items of a list or the arguments of a call, from just after its opening bracket, and where it closes. */
export function itemsAt(text: string, from: number): { items: string[]; close: number } {
  const code = codeOf(text);
  const items: string[] = [];
  for (let start = from; ; ) {
    const end = endOf(code, start, /[,)\]]/y);
    const blanks = code.slice(start, end);
    if (blanks.trim()) items.push(text.slice(start + blanks.search(/\S/), start + blanks.trimEnd().length));
    if (code[end] !== ",") return { items, close: end };
    start = end + 1;
  }
}

/** Where a param's value is written: in the scene, or else in one of its imports. */
function placeOfParam(work: Work, name: string): (Stretch & { file: string; text: string }) | undefined {
  const imports = [...work.files.keys()].filter((file) => file.endsWith(".sdf"));
  const isNamed = (file: string): boolean =>
    [main, ...imports].some((other) => textOf(work, other)?.includes(`${file.split("/").at(-1)}"`));
  for (const file of [main, ...imports.filter(isNamed)]) {
    const text = textOf(work, file) ?? "";
    const code = codeOf(text);
    const head = new RegExp(`\\bparam\\s+${name}\\s*=\\s*`).exec(code);
    if (!head) continue;
    const from = head.index + head[0].length;
    return { file, text, from, to: endOf(code, from, /(?<=[^-+*/^%\s])\s*(\bin\b|[;\n]|$)/y) };
  }
  return undefined;
}

export function paramText(work: Work, name: string): string | undefined {
  const place = placeOfParam(work, name);
  return place?.text.slice(place.from, place.to);
}

export function withParamText(work: Work, name: string, insert: string): Work {
  const place = placeOfParam(work, name);
  return place ? withText(work, place.file, edited(place.text, [{ ...place, insert }])) : work;
}

export function spellParam({ type, inDegrees }: Param, value: number[]): string {
  if (type === "boolean") return `${value[0] !== 0}`;
  const isHex = (): boolean => toLinear(hexOf(value)).every((x, i) => Math.abs(x - value[i]) < 1e-6);
  if (type === "color" && isHex()) return hexOf(value);
  const parts = value.map((x) => (inDegrees ? `${spell((x / Math.PI) * 180)}deg` : spell(x)));
  return type === "number" ? parts[0] : `[${parts.join(", ")}]`;
}

/** Whether it has a statement that is no definition, as a file that is only for importing need not. */
export function drawsSomething(text: string): boolean {
  return /^(?!(let|fn|param|import|then|else)\b)[a-z_([]/im.test(codeOf(text));
}

/** Sets these arguments of the `camera(...)` that starts at `call`, or adds one. The others stay. */
export function cameraEdit(
  text: string,
  given: Record<string, string>,
  call?: number,
): Edit & { losesFormula: boolean } {
  const own = Object.entries(given).map(([name, value]) => `${name}=${value}`);
  if (call === undefined) {
    const insert = `${text.endsWith("\n") ? "" : "\n"}camera(${own.join(", ")})\n`;
    return { from: text.length, to: text.length, insert, losesFormula: false };
  }
  const from = codeOf(text).indexOf("(", call) + 1;
  const { items, close } = itemsAt(text, from);
  const kept = items.filter((item) => !(item.split("=")[0].trim() in given));
  const losesFormula = items.some((item) => !kept.includes(item) && /\b[a-z_]/i.test(item.slice(item.indexOf("="))));
  return { from, to: close, insert: [...own, ...kept].join(", "), losesFormula };
}

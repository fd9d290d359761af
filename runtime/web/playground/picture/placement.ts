// How a shape's place, turn and size are written, and the edits that change them.
import type { Link, Mark } from "../../compiler/inspection.ts";
import { type Edit, itemsAt, spell } from "../document/source.ts";

export type Tool = "move" | "turn" | "resize";
/** For each axis: a number, or the name that stands for one. */
export type Amounts = (number | string)[];

const literal = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/;
const paints = ["paint", "repaint", "bump"];
/** For the builtins whose unnamed arguments are all lengths: the axis that each one's handle has, by their count. */
const sizeAxes: Record<string, Record<number, number[]> | undefined> = {
  box: { 1: [0], 3: [0, 1, 2] },
  ellipsoid: { 1: [0], 3: [0, 1, 2] },
  rect: { 1: [0], 2: [0, 1] },
  ellipse: { 1: [0], 2: [0, 1] },
  cylinder: { 2: [0, 1] },
  sphere: { 1: [0] },
  circle: { 1: [0] },
  torus: { 2: [0, 0] },
};

/** Some text, plus a number that may be rewritten. */
interface Sum {
  formula: string;
  number: number;
  written?: string;
}

function sumOf(written = "0"): Sum {
  if (literal.test(written)) return { formula: "", number: Number(written), written };
  if (/\bif\b|=>/.test(written)) return { formula: `(${written})`, number: 0, written };
  const [, formula = written, sign = "+", digits = "0"] =
    /^(.*[\w)\]])(?<!\de)\s*([-+])\s*(\d+\.?\d*)$/s.exec(written) ?? [];
  return { formula, number: Number(sign + digits), written };
}

function spellSum({ formula, number, written }: Sum, amount: number | string): string {
  if (amount === number && written) return written;
  if (typeof amount === "string") return formula ? `${formula} + ${amount}` : amount;
  if (!formula) return spell(amount);
  return amount === 0 ? formula : `${formula} ${amount < 0 ? "-" : "+"} ${spell(Math.abs(amount))}`;
}

function degreesOf(written = "0"): number {
  if (literal.test(written.replace(/deg$/, "")))
    return written.endsWith("deg") ? Number.parseFloat(written) : (Number(written) * 180) / Math.PI;
  return Number.NaN;
}

/** The end of a chain is read as a size, a turn and a move, in that order. Each may be missing. Offsets count characters. */
export class Placement {
  /** The numbers as they are: lengths, degrees, and factors of 1. */
  readonly start: Record<Tool, number[]>;
  /** The axes that have a size of their own. */
  readonly sizedAxes: number[] = [];
  private readonly axes: number[];
  private readonly move?: Link;
  private readonly turn?: Link;
  private readonly size?: Link;
  private readonly sums: Sum[];
  /** What stands before and after the three parts of the move, where those are in a list. */
  private readonly around: [string, string] = ["", ""];

  constructor(
    private readonly text: string,
    private readonly mark: Mark,
    private readonly isFlat: boolean,
  ) {
    this.axes = isFlat ? [0, 1] : [0, 1, 2];
    const links = mark.links.filter(({ name }, i) => i === 0 || !paints.includes(name));
    const takeIf = (holds: (link: Link) => boolean): Link | undefined =>
      links.length > 1 && holds(links[links.length - 1]) ? links.pop() : undefined;

    this.move = takeIf(({ name }) => name === "translate");
    let parts = this.move ? this.byAxes(this.move) : [];
    if (this.move?.arguments.length === 1 && !this.move.arguments[0].name) {
      const whole = this.textOf(this.move.arguments[0]);
      const open = /^\[|\+\s*\[(?=[^[]*$)/.exec(whole);
      const list = open && itemsAt(whole, open.index + open[0].length);
      const isWhole =
        list?.close === whole.length - 1 && list.items.length === this.axes.length && !/\bif\b/.test(whole);
      parts = isWhole ? list.items : [];
      this.around = [
        open && isWhole
          ? whole.slice(0, open.index + open[0].length)
          : `${/\bif\b/.test(whole) ? `(${whole})` : whole} + [`,
        "]",
      ];
    }
    this.sums = this.axes.map((i) => sumOf(parts[i]));

    this.turn = takeIf((link) => /^rotate(_[xyz])?$/.test(link.name) && this.anglesOf(link).every(Number.isFinite));
    const isPlain = (link: Link): boolean => this.lengthsOf(link).every((given) => literal.test(this.textOf(given)));
    const [last] = links.slice(-1);
    const own = links.length === 1 ? sizeAxes[last.name]?.[this.lengthsOf(last).length] : undefined;
    const isScale = links.length > 1 && last.name === "scale" && last.arguments.every(({ name }) => !name);
    if ((own || isScale) && isPlain(last)) {
      this.size = last;
      this.sizedAxes = own ?? last.arguments.map((_, i) => i);
    }
    const turns = this.turn ? this.anglesOf(this.turn) : [0, 0, 0];
    this.start = { move: [0, 1, 2].map((i) => this.sums[i]?.number ?? 0), turn: turns, resize: [1, 1, 1] };
  }

  /** Leaves out a call that would do nothing. */
  edits(tool: Tool, amounts: Amounts): Edit[] {
    if (amounts.every((amount, i) => amount === this.start[tool][i])) return [];
    const { from, to, needsBrackets } = this.mark;
    const own =
      tool === "move" ? this.moveEdits(amounts) : tool === "turn" ? this.turnEdits(amounts) : this.sizeEdits(amounts);
    return needsBrackets ? [{ from, to: from, insert: "(" }, { from: to, to, insert: ")" }, ...own] : own;
  }

  private textOf({ from, to }: { from: number; to: number }): string {
    return this.text.slice(from, to);
  }

  private lengthsOf(link: Link): Link["arguments"] {
    return link.arguments.filter(({ name }) => !name);
  }

  private byAxes(link: Link): (string | undefined)[] {
    const found = (letter: string, i: number): Link["arguments"][0] | undefined =>
      this.lengthsOf(link)[i] ?? link.arguments.find(({ name }) => name === letter);
    return ["x", "y", "z"].map(found).map((given) => given && this.textOf(given));
  }

  private anglesOf(link: Link): number[] {
    const about = link.name === "rotate" ? (this.isFlat ? 2 : -1) : "xyz".indexOf(link.name.slice(-1));
    if (about < 0) return this.byAxes(link).map(degreesOf);
    return [0, 1, 2].map((i) => (i === about ? degreesOf(this.textOf(link.arguments[0])) : 0));
  }

  /** In place of a call, whose line break stays, or else as a new one before `next`. */
  private call(link: Link | undefined, next: Link | undefined, insert: string): Edit[] {
    const end = next?.from ?? this.mark.to;
    if (!link) return [{ from: end, to: end, insert }];
    return [{ from: this.text.lastIndexOf(".", this.text.indexOf(link.name, link.from)), to: link.to, insert }];
  }

  private moveEdits(amounts: Amounts): Edit[] {
    const parts = this.sums.map((sum, i) => spellSum(sum, amounts[i]));
    const named = parts.flatMap((part, i) => (part === "0" ? [] : `${"xyz"[i]}=${part}`));
    const isByName = named.length > 0 && (this.move ? this.lengthsOf(this.move).length === 0 : named.length === 1);
    return this.call(
      this.move,
      undefined,
      `.translate(${this.around[0]}${(isByName ? named : parts).join(", ")}${this.around[1]})`,
    );
  }

  private turnEdits(amounts: Amounts): Edit[] {
    const parts = amounts.map((amount) =>
      typeof amount === "string" ? `${amount} * 1deg` : amount === 0 ? "0" : `${Number(amount.toFixed(3))}deg`,
    );
    const used = [0, 1, 2].filter((i) => parts[i] !== "0");
    const insert = this.isFlat
      ? `.rotate(${parts[2]})`
      : used.length === 1
        ? `.rotate_${"xyz"[used[0]]}(${parts[used[0]]})`
        : `.rotate(${parts.join(", ")})`;
    return this.call(this.turn, this.move, insert);
  }

  private sizeEdits(amounts: Amounts): Edit[] {
    const times = (size: string, factor: number | string): string =>
      typeof factor === "string"
        ? `${size} * ${factor}`
        : factor === 1
          ? size
          : `${Number((Number(size) * factor).toPrecision(3))}`;
    if (!this.size) return this.call(undefined, this.turn ?? this.move, `.scale(${times("1", amounts[0])})`);
    return this.lengthsOf(this.size).map(({ from, to }, i) => ({
      from,
      to,
      insert: times(this.text.slice(from, to), amounts[this.sizedAxes[i]]),
    }));
  }
}

import type { Param } from "../compiler/types.ts";
import { clamp, make } from "./dom.ts";

const toLinear = (x: number): number => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);
const toDisplay = (x: number): number => (x <= 0.0031308 ? x * 12.92 : 1.055 * x ** (1 / 2.4) - 0.055);

function hexOf(color: number[]): string {
  const pairOf = (x: number): string =>
    Math.round(255 * toDisplay(clamp(x, 0, 1)))
      .toString(16)
      .padStart(2, "0");
  return `#${color.map(pairOf).join("")}`;
}

/** Without the dust that steps and degrees leave, which is small beside `span`. */
function tidy(x: number, span: number): number {
  return Math.abs(x) < 1e-12 * span ? 0 : Number(x.toPrecision(10));
}

/** A control for each live param. Each shows the value in use, which is `valueOf`. */
export class Controls {
  readonly element = make("div", { className: "params" });
  /** By name. They outlast a recompile, unless it changes their own line. */
  moved = new Map<string, number[]>();
  /** With this, a ranged number that is folded in has a slider too, which changes the source. */
  rewrite?: (param: Param, value: number) => void;
  private params: Param[] = [];
  private refreshers: (() => void)[] = [];

  constructor(
    private readonly changed: () => void,
    private readonly say: (text: string) => void,
  ) {}

  /** Takes the params of a new compile. */
  declare(all: Param[]): void {
    const params = all.filter(
      (param) => param.live || (this.rewrite && param.type === "number" && param.low.length > 0),
    );
    for (const before of this.params) {
      const value = params.find(({ name }) => name === before.name)?.value ?? before.value;
      if (`${value}` !== `${before.value}`) this.moved.delete(before.name);
      if (value.length === before.value.length) before.value = value;
    }
    // New rows would end a drag.
    if (JSON.stringify(params) !== JSON.stringify(this.params)) {
      this.params = params;
      this.refreshers = [];
      this.element.replaceChildren(...params.flatMap((param) => this.rowsOf(param)));
    }
    this.refresh();
  }

  /** Each moved param, with its value in use. */
  edits(): [Param, number[]][] {
    return this.params.filter(({ name }) => this.moved.has(name)).map((param) => [param, this.valueOf(param)]);
  }

  valueOf({ name, value, low, high }: Param): number[] {
    const moved = this.moved.get(name);
    return moved?.length === value.length ? moved.map((x, i) => clamp(x, low[i] ?? x, high[i] ?? x)) : value;
  }

  refresh(): void {
    for (const refresh of this.refreshers) refresh();
  }

  private set(param: Param, wanted: number[]): void {
    this.moved.set(param.name, wanted);
    const value = this.valueOf(param);
    this.moved.set(param.name, value);
    if (!param.live) {
      this.moved.delete(param.name);
      this.rewrite?.(param, value[0]);
      return;
    }
    if (value.some((x, i) => Math.abs(x - wanted[i]) > 1e-9 * Math.abs(x)))
      this.say(`That is outside the range of ${param.name}, so it stops at the nearest value inside.`);
    this.refresh();
    this.changed();
  }

  private rowsOf(param: Param): HTMLElement[] {
    if (param.type === "boolean") return [this.checkbox(param)];
    if (param.type === "color") return [this.swatch(param)];
    return param.value.map((_, part) => this.slider(param, part));
  }

  private checkbox(param: Param): HTMLElement {
    const input = make("input", { type: "checkbox", oninput: () => this.set(param, [+input.checked]) });
    this.refreshers.push(() => {
      input.checked = this.valueOf(param)[0] !== 0;
    });
    return row(param.name, input);
  }

  private swatch(param: Param): HTMLElement {
    const shown = make("output");
    const input = make("input", { type: "color" });
    input.oninput = () =>
      this.set(
        param,
        [1, 3, 5].map((at) => toLinear(Number.parseInt(input.value.slice(at, at + 2), 16) / 255)),
      );
    this.refreshers.push(() => {
      const color = this.valueOf(param);
      input.value = hexOf(color);
      // A swatch cannot show what is brighter than white.
      shown.value = color.every((x) => x >= 0 && x <= 1) ? input.value : color.map((x) => +x.toPrecision(3)).join(" ");
    });
    return row(param.name, input, shown);
  }

  private slider(param: Param, part: number): HTMLElement {
    const name = param.value.length > 1 ? `${param.name}.${"xyzw"[part]}` : param.name;
    const [low, high] = [param.low[part], param.high[part]];
    const [unit, sign] = param.inDegrees ? [Math.PI / 180, "°"] : [1, ""];
    const span = high - low;
    const grain = 10 ** Math.floor(Math.log10(span / unit / 100 || 1)) * unit;
    const setPart = (x: number): void =>
      this.set(
        param,
        this.valueOf(param).map((old, i) => (i === part ? x : old)),
      );

    // The slider counts whole steps, so that rounding cannot lose the last.
    const step = param.step || grain;
    const first = param.step ? low : Math.floor(low / grain + 1e-9) * grain;
    const steps = param.step ? Math.floor(span / step + 1e-9) : Math.ceil((high - first) / step - 1e-9);
    const at = (count: number): number => clamp(tidy((first + count * step) / unit, span) * unit, low, high);
    const input = make("input", { type: "range", min: "0", max: `${steps}`, step: "1" });
    input.oninput = () => setPart(at(input.valueAsNumber));

    const typed = make("input", { type: "text", ariaLabel: `The value of ${name}`, autocomplete: "off" });
    // A compile may end while a number is half typed.
    let isTyping = false;
    typed.oninput = () => {
      isTyping = true;
    };
    typed.onblur = () => {
      isTyping = false;
    };
    typed.onchange = () => {
      isTyping = false;
      const x = Number.parseFloat(typed.value.replace(",", ".")) * unit;
      if (Number.isFinite(x)) setPart(param.step && x > low && x < high ? at(Math.round((x - first) / step)) : x);
      else this.refresh();
    };
    this.refreshers.push(() => {
      const x = this.valueOf(param)[part];
      input.valueAsNumber = Math.round((x - first) / step);
      input.ariaValueText = `${tidy(x / unit, span)}${sign}`;
      if (!isTyping) typed.value = input.ariaValueText;
    });
    return row(name, input, typed);
  }
}

function row(name: string, input: HTMLInputElement, ...shown: HTMLElement[]): HTMLElement {
  // A browser would otherwise put back old values, and tell no one.
  input.autocomplete = "off";
  return make("div", { className: "param" }, make("label", {}, make("span", { title: name }, name), input), ...shown);
}

import type { Param } from "../compiler/types.ts";
import { hexOf, toLinear } from "./colors.ts";
import { clamp, make } from "./dom.ts";

/** Without the dust that steps and degrees leave, which is small beside `span`. */
function tidy(x: number, span: number): number {
  return Math.abs(x) < 1e-12 * span ? 0 : Number(x.toPrecision(10));
}

/** A number, which may have a decimal comma or a degree sign, or one over another. */
function numberIn(text: string): number {
  const [top, bottom = 1, ...more] = text
    .replace(",", ".")
    .replace(/°|deg/, "")
    .split("/")
    .map((part) => (part.trim() ? Number(part) : Number.NaN));
  return more.length > 0 ? Number.NaN : top / bottom;
}

/** A control for each param. Each shows the value in use, which is `valueOf`. */
export class Controls {
  readonly element = make("div", { className: "params" });
  /** By name: the values that stand in for the compiled ones. */
  moved = new Map<string, number[]>();
  /** With this, the params that are folded in have controls too, and it must compile them. */
  edited?: (param: Param, value: number[]) => void;
  private params: Param[] = [];
  private refreshers: (() => void)[] = [];

  constructor(
    private readonly changed: () => void,
    private readonly say: (text: string) => void,
  ) {}

  /** Takes the params of a new compile. */
  declare(all: Param[]): void {
    const params = all.map((param) => ({ ...param }));
    const formOf = (list: Param[]): string =>
      JSON.stringify(list.map((param) => ({ ...param, value: param.value.length })));
    // New rows would end a drag.
    if (formOf(params) === formOf(this.params)) {
      for (const [i, { value }] of params.entries()) this.params[i].value = value;
    } else {
      this.params = params;
      this.refreshers = [];
      this.element.replaceChildren(...params.flatMap((param) => this.rowsOf(param)));
    }
    this.refresh();
  }

  /** Each moved param, with its value in use. */
  edits(): [Param, number[]][] {
    return this.params
      .filter(({ name, live }) => live && this.moved.has(name))
      .map((param) => [param, this.valueOf(param)]);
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
    this.edited?.(param, value);
    if (value.some((x, i) => Math.abs(x - wanted[i]) > 1e-9 * Math.abs(x)))
      this.say(`That is outside the range of ${param.name}, so it stops at the nearest value inside.`);
    this.refresh();
    if (param.live) this.changed();
  }

  private rowsOf(param: Param): HTMLElement[] {
    if (!param.live && !this.edited)
      return [
        make(
          "p",
          { className: "param" },
          `${param.name} is fixed here, at ${param.value.map((x) => +x.toPrecision(4)).join(", ")}.`,
        ),
      ];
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
    input.oninput = () => this.set(param, toLinear(input.value));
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
    const isRanged = param.low.length > 0;
    const [low, high] = isRanged ? [param.low[part], param.high[part]] : [0, 0];
    const [unit, sign] = param.inDegrees ? [Math.PI / 180, "°"] : [1, ""];
    const span = high - low;
    const grain = 10 ** Math.floor(Math.log10(span / unit / 100 || 1)) * unit;
    const setPart = (x: number): void =>
      this.set(
        param,
        this.valueOf(param).map((old, i) => (i === part ? x : old)),
      );

    // The slider counts whole steps, so that rounding cannot lose the last.
    // One that is folded in, and written in whole numbers, is likely a count.
    const isCount = !param.live && isRanged && [low, high, param.value[part]].every(Number.isInteger) && span > 1;
    const ownStep = param.step || Number(isCount);
    const step = ownStep || grain;
    const first = ownStep ? low : Math.floor(low / grain + 1e-9) * grain;
    const steps = ownStep ? Math.floor(span / step + 1e-9) : Math.ceil((high - first) / step - 1e-9);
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
      const x = numberIn(typed.value) * unit;
      if (Number.isFinite(x)) setPart(ownStep && x > low && x < high ? at(Math.round((x - first) / step)) : x);
      else this.refresh();
    };
    this.refreshers.push(() => {
      const x = this.valueOf(param)[part];
      input.valueAsNumber = Math.round((x - first) / step);
      input.ariaValueText = `${tidy(x / unit, span)}${sign}`;
      if (!isTyping) typed.value = input.ariaValueText;
    });
    return isRanged ? row(name, input, typed) : row(name, typed);
  }
}

function row(name: string, input: HTMLInputElement, ...shown: HTMLElement[]): HTMLElement {
  // A browser would otherwise put back old values, and tell no one.
  input.autocomplete = "off";
  return make("div", { className: "param" }, make("label", {}, make("span", { title: name }, name), input), ...shown);
}

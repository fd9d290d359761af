import { clamp } from "./dom.ts";

/** Of `#f80` or `#ff8800`. */
export function toLinear(hex: string): number[] {
  const pairs = (hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex).match(/\w\w/g) ?? [];
  return pairs
    .map((pair) => Number.parseInt(pair, 16) / 255)
    .map((x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4));
}

export function hexOf(linear: number[]): string {
  const shown = linear
    .map((x) => clamp(x, 0, 1))
    .map((x) => (x <= 0.0031308 ? x * 12.92 : 1.055 * x ** (1 / 2.4) - 0.055));
  return `#${shown
    .map((x) =>
      Math.round(255 * x)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

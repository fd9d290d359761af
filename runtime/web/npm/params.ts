import type { Param, ParamValues } from "../compiler/types.ts";

/** The numbers of each param. Bounds are proved only within its range, so they are held to that. */
export function componentsOf(params: Param[], given: ParamValues): number[][] {
  for (const name in given)
    if (!params.some((param) => param.name === name))
      throw new RangeError(`the scene has no param \`${name}\`; it has [${params.map((param) => param.name)}]`);
  return params.map(({ name, value, low, high, live }) => {
    const own = Object.hasOwn(given, name) ? given[name] : undefined;
    if (own === undefined) return value;
    const numbers = typeof own === "object" ? [...own] : [Number(own)];
    if (numbers.length !== value.length || !numbers.every(Number.isFinite))
      throw new TypeError(`\`${name}\` takes ${value.length} number(s), not ${JSON.stringify(own)}`);
    if (!live && numbers.some((number, i) => number !== value[i]))
      throw new RangeError(`\`${name}\` is folded in, so load the scene again with \`defines\` to change it`);
    return numbers.map((number, i) => Math.min(Math.max(number, low[i] ?? -Infinity), high[i] ?? Infinity));
  });
}

import type { Diagnostic } from "../compiler/types.ts";

export function faultOf(diagnostics: Diagnostic[]): Error {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return Object.assign(new Error(errors.map(({ text }) => text).join("")), { diagnostics });
}

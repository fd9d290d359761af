export function isTooDeep(crash: unknown): boolean {
  return crash instanceof Error && /call stack|recursion/.test(crash.message);
}

/** The message for an exception that ended a call into WebAssembly. */
export function explainCrash(crash: unknown): string {
  return isTooDeep(crash)
    ? "the scene passes the recursion limit of this JavaScript engine"
    : `the compiler ran out of memory or failed: ${crash}`;
}

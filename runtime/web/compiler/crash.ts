/** The message for an exception that ended a call into WebAssembly. */
export function explainCrash(crash: unknown): string {
  const isTooDeep = crash instanceof Error && /call stack|recursion/.test(crash.message);
  return isTooDeep
    ? "the scene passes the recursion limit of this JavaScript engine"
    : `the compiler ran out of memory or failed: ${crash}`;
}

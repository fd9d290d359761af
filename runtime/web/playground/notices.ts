// What the playground says, and the work that it shows as under way.
import { find } from "../viewer/dom.ts";
import { Stopped } from "./remote.ts";

let timer: ReturnType<typeof setTimeout> | undefined;
let isWarningOver = (): boolean => false;

/** For a moment. */
export function say(text: string): void {
  find("status").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => find("status").replaceChildren(), 3000 + 50 * text.length);
}

/** Until it is dismissed, or until `isOver` holds after an edit. */
export function warn(text: string, isOver = (): boolean => false): void {
  isWarningOver = isOver;
  find("warning-text").textContent = text;
  find("warning").hidden = !text;
}

export function reviewWarning(): void {
  if (isWarningOver()) warn("");
}

export function attempt(task: () => Promise<unknown>): void {
  task().catch((error: Error) => error instanceof Stopped || warn(error.message, () => true));
}

export interface Job {
  /** It is aborted with `Stopped`. */
  signal: AbortSignal;
  /** The share is from 0 to 1. */
  tell(label: string, share?: number): void;
}

const jobs = new Map<AbortController, { label: string; share?: number }>();

function showJobs(): void {
  const [first] = jobs.values();
  const bar = find<HTMLProgressElement>("progress");
  find("busy").hidden = !first;
  find("busy-label").textContent = first?.label ?? "";
  bar.hidden = first?.share === undefined;
  bar.value = first?.share ?? 0;
}

/** Shows it over the picture, with a button that stops it. */
export async function runJob<T>(label: string, work: (job: Job) => Promise<T>): Promise<T> {
  const control = new AbortController();
  const tell = (now: string, share?: number): void => {
    jobs.set(control, { label: now, share });
    showJobs();
  };
  tell(label);
  try {
    return await work({ signal: control.signal, tell });
  } finally {
    jobs.delete(control);
    showJobs();
  }
}

find("stop").onclick = () => [...jobs.keys()][0]?.abort(new Stopped());
find("dismiss").onclick = () => warn("");

import { newWork, type Work } from "./work.ts";

/** `view` changes only how the scene is looked at, which is no step of the history. */
export type Cause = "open" | "edit" | "view";

/** Changes with the same one are one step. Typing is, until it pauses. */
export type Gesture = object | "typing";

const typingPause = 700;
const longestHistory = 1000;

/** Holds the document, and its one history. */
export class Store {
  work = newWork("", "");
  private past: Work[] = [];
  private future: Work[] = [];
  private last?: { gesture?: Gesture; when: number };
  private readonly listeners: ((before: Work, cause: Cause) => void)[] = [];

  listen(listener: (before: Work, cause: Cause) => void): void {
    this.listeners.push(listener);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  open(work: Work): void {
    [this.past, this.future, this.last] = [[], [], undefined];
    this.replace(work, "open");
  }

  edit(work: Work, gesture?: Gesture): void {
    const when = performance.now();
    const goesOn =
      gesture && gesture === this.last?.gesture && (gesture !== "typing" || when < this.last.when + typingPause);
    if (!goesOn) this.past = [...this.past.slice(-longestHistory), this.work];
    this.future = [];
    this.last = { gesture, when };
    this.replace(work, "edit");
  }

  adjust(changes: Partial<Work>): void {
    this.replace({ ...this.work, ...changes }, "view");
  }

  undo(): void {
    this.step(this.past, this.future);
  }

  redo(): void {
    this.step(this.future, this.past);
  }

  private step(from: Work[], to: Work[]): void {
    const other = from.pop();
    if (!other) return;
    to.push(this.work);
    this.last = undefined;
    this.replace({ ...this.work, name: other.name, text: other.text, files: other.files }, "edit");
  }

  private replace(work: Work, cause: Cause): void {
    const before = this.work;
    this.work = work;
    for (const listener of this.listeners) listener(before, cause);
  }
}

// The works that this browser keeps. Each has a key of its own, so that no tab writes over another's.
import { type Work, workFromQuery, workToQuery } from "./work.ts";

const prefix = "sdfc.work.";
const version = 1;
/** In the session's storage, which is each tab's own. */
const openKey = "sdfc.open";

export interface Kept {
  key: string;
  work: Work;
  /** Milliseconds since 1970. */
  saved: number;
}

function read(key: string): Kept | undefined {
  try {
    const entry = JSON.parse(localStorage.getItem(key) ?? "");
    if (entry.version !== version || typeof entry.text !== "string") return undefined;
    return { key, work: workFromQuery(new URLSearchParams(entry.query), entry.text), saved: entry.saved };
  } catch {
    return undefined;
  }
}

export class Shelf {
  /** The open work's entry, as this tab last knew it. */
  private open?: { key: string; text: string };

  /** The latest first. A browser that forbids storage has none. */
  list(): Kept[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return keys.flatMap((key) => read(key) ?? []).sort((a, b) => b.saved - a.saved);
    } catch {
      return [];
    }
  }

  /** What this tab had open, or else the latest. */
  last(): Kept | undefined {
    const all = this.list();
    return all.find(({ key }) => key === sessionStorage.getItem(openKey)) ?? all[0];
  }

  /** Later saves go to that entry, or to a new one. */
  turnTo(kept?: Kept): void {
    this.open = kept && { key: kept.key, text: kept.work.text };
  }

  /** Gives whether the browser took it. If another tab has changed the entry, both versions are kept. */
  save(work: Work): boolean {
    const isOurs = this.open && (read(this.open.key)?.work.text ?? this.open.text) === this.open.text;
    const key = (isOurs && this.open?.key) || prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
    try {
      localStorage.setItem(
        key,
        JSON.stringify({ version, text: work.text, query: `${workToQuery(work)}`, saved: Date.now() }),
      );
      sessionStorage.setItem(openKey, key);
    } catch {
      return false;
    }
    this.open = { key, text: work.text };
    return true;
  }

  remove(key: string): void {
    localStorage.removeItem(key);
  }
}

// The documents that this browser keeps. An entry is only ever replaced by an edit of itself. docs/web.md gives the format.
import { dropAssets, findAsset, keepAssets } from "./assets.ts";
import { type Asset, type Contents, newId, type Work, workFromQuery, workToQuery } from "./work.ts";

const prefix = "sdfc.work.";
const picturePrefix = "sdfc.picture.";
const version = 2;
/** In the session's storage, which is each tab's own. */
const openKey = "sdfc.open";

type Stored = { text: string; query: string; files: [string, string | { id: string }][] };

export interface Kept extends Stored {
  key: string;
  /** Milliseconds since 1970. */
  saved: number;
}

function read(key: string): Kept | undefined {
  try {
    const { version: own, text, query, files = [], saved } = JSON.parse(localStorage.getItem(key) ?? "");
    return own <= version && typeof text === "string" ? { key, text, query, files, saved } : undefined;
  } catch {
    return undefined;
  }
}

function storedOf(work: Work): Stored {
  const files: Stored["files"] = [...work.files].map(([name, own]) => [
    name,
    typeof own === "string" ? own : { id: own.id },
  ]);
  return { text: work.text, query: `${workToQuery(work)}`, files };
}

const spelled = (entry?: Stored): string => JSON.stringify(entry ? [entry.text, entry.query, entry.files] : null);
const idsIn = ({ files }: Stored): string[] => files.flatMap(([, own]) => (typeof own === "string" ? [] : own.id));

export class Shelf {
  /** The open document's entry, as this tab last knew it. */
  private open?: Kept;

  get openKey(): string | undefined {
    return this.open?.key;
  }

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

  /** `lost` names the files that the browser has not kept. */
  async load({ text, query, files }: Kept): Promise<{ work: Work; lost: string[] }> {
    const found = new Map<string, Contents>();
    for (const [name, own] of files) {
      const contents = typeof own === "string" ? own : await findAsset(own.id).catch(() => undefined);
      if (contents !== undefined) found.set(name, contents);
    }
    return {
      work: workFromQuery(new URLSearchParams(query), text, found),
      lost: files.flatMap(([name]) => (found.has(name) ? [] : name)),
    };
  }

  /** Later saves go to that entry, to one that is the same in every way, or else to a new one. */
  turnTo(work: Work, kept?: Kept): void {
    const own = spelled(storedOf(work));
    this.open = kept ?? this.list().find((other) => spelled(other) === own);
  }

  /** Writes the entry at once, and throws if the browser refuses. If another tab has changed it, both versions stay. The promise is for its assets. */
  save(work: Work): Promise<void> {
    const stored = storedOf(work);
    const there = this.open && read(this.open.key);
    const isOurs = this.open && (!there || spelled(there) === spelled(this.open));
    const key = (isOurs && this.open?.key) || prefix + newId();
    if (!isOurs || spelled(there) !== spelled(stored)) {
      const saved = Date.now();
      localStorage.setItem(key, JSON.stringify({ version, ...stored, saved }));
      this.open = { key, ...stored, saved };
    }
    sessionStorage.setItem(openKey, key);
    return keepAssets([...work.files.values()].filter((own): own is Asset => typeof own !== "string"));
  }

  /** Gives false, and keeps it, if it has changed since it was listed. */
  remove(kept: Kept): boolean {
    const there = read(kept.key);
    if (there && spelled(there) !== spelled(kept)) return false;
    localStorage.removeItem(kept.key);
    localStorage.removeItem(picturePrefix + kept.key);
    const used = this.list().flatMap(idsIn);
    dropAssets(idsIn(kept).filter((id) => !used.includes(id))).catch(() => {});
    return true;
  }

  pictureOf({ key }: Kept): string | undefined {
    return localStorage.getItem(picturePrefix + key) ?? undefined;
  }

  keepPicture(canvas: HTMLCanvasElement): void {
    const small = Object.assign(document.createElement("canvas"), { width: 192, height: 120 });
    const scale = Math.max(small.width / canvas.width, small.height / canvas.height);
    const [width, height] = [scale * canvas.width, scale * canvas.height];
    small.getContext("2d")?.drawImage(canvas, (small.width - width) / 2, (small.height - height) / 2, width, height);
    try {
      if (this.open && read(this.open.key))
        localStorage.setItem(picturePrefix + this.open.key, small.toDataURL("image/jpeg", 0.7));
    } catch {
      // The room is better spent on the text.
    }
  }
}

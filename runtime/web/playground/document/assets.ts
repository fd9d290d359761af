// The bytes of images, fonts and sounds, by their ids. They are too large for `localStorage`.
import type { Asset } from "./work.ts";

const table = "assets";
let database: Promise<IDBDatabase> | undefined;

function answerTo<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!database) {
    const request = indexedDB.open("sdfc", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(table);
    database = answerTo(request);
  }
  return (await database).transaction(table, mode).objectStore(table);
}

export async function keepAssets(assets: Asset[]): Promise<void> {
  if (assets.length === 0) return;
  const store = await open("readwrite");
  const written = new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
  const known = await answerTo(store.getAllKeys());
  for (const { id, bytes } of assets) if (!known.includes(id)) store.put(bytes, id);
  await written;
}

export async function findAsset(id: string): Promise<Asset | undefined> {
  const bytes = await answerTo((await open("readonly")).get(id));
  return bytes && { id, bytes };
}

export async function dropAssets(ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const store = await open("readwrite");
  for (const id of ids) store.delete(id);
}

// The browser's database. docs/formats.md describes what it holds.

import { t } from "../words/translate.js";

/** @typedef {"games" | "histories" | "files"} StoreName */

const VERSION = 2;
/** @type {StoreName[]} */
const STORES = ["games", "histories", "files"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(storageError(request.error));
  });

/** @param {DOMException | null} cause */
function storageError(cause) {
  const key = cause?.name === "VersionError" ? "newerStore" : "notStored";
  return new Error(t(key, { cause: cause?.name }), { cause });
}

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

async function open() {
  const request = indexedDB.open("damka", VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name, { keyPath: "id" }));
  const database = await answerTo(request);
  // A later release, in another tab, is waiting to upgrade it.
  database.onversionchange = () => location.reload();
  // Safari closes it under a page that has been in the background.
  database.onclose = () => (opened = undefined);
  return database;
}

/**
 * Does all of `work` or none of it, with no other tab in between. It may wait for nothing but `answerTo`.
 * @template T
 * @param {(stores: Record<StoreName, IDBObjectStore>) => Promise<T> | T} work
 * @returns {Promise<T>}
 */
export async function transact(work) {
  const transaction = (await (opened ??= open())).transaction(STORES, "readwrite");
  const [games, histories, files] = STORES.map((name) => transaction.objectStore(name));
  /** @type {Promise<boolean>} */
  const committed = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
  });
  let result;
  try {
    result = await work({ games, histories, files });
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw error;
  }
  if (!(await committed)) throw storageError(transaction.error);
  return result;
}

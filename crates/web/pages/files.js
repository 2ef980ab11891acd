// The last few files that were opened, so that an address which names one still works after a reload.

const MOST_FILES = 4;

/** @typedef {{id: string, bytes: ArrayBuffer}} Kept */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openFiles() {
  const opening = indexedDB.open("ponghauki");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const store = (await answerTo(opening)).transaction("files", "readwrite").objectStore("files");
  /** @type {Kept[]} */
  const kept = (await answerTo(store.get("recent"))) ?? [];
  return { store, kept };
}

/**
 * Tells a file from others of its name.
 * @param {File} file
 */
export function idOf({ size, lastModified }) {
  return `${size.toString(36)}-${lastModified.toString(36)}`;
}

/**
 * A browser that keeps nothing will ask for the file again, so failure is no trouble.
 * @param {File} file
 */
export async function keepFile(file) {
  const [id, bytes] = [idOf(file), await file.arrayBuffer()];
  await openFiles()
    .then(({ store, kept }) => answerTo(store.put([{ id, bytes }, ...kept.filter((it) => it.id !== id)].slice(0, MOST_FILES), "recent")))
    .catch(() => {});
}

/**
 * @param {string} name
 * @param {string} id
 */
export async function keptFile(name, id) {
  const found = (await openFiles().catch(() => null))?.kept.find((it) => it.id === id);
  return found && new File([found.bytes], name);
}

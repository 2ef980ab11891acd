// What outlasts a reload. Where the browser refuses to keep it, this tab does until then.

const PREFIX = "ponghauki.1.";

class Memory {
  #storage;
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();

  /** @param {() => Storage} storage  Merely naming one can throw. */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} otherwise
   * @returns {T}
   */
  recall(key, otherwise) {
    if (this.#unsaved.has(key)) return /** @type {T} */ (this.#unsaved.get(key)) ?? otherwise;
    try {
      return JSON.parse(this.#storage().getItem(PREFIX + key) ?? "null") ?? otherwise;
    } catch {
      return otherwise;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  remember(key, value) {
    try {
      this.#storage().setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

/** Shared by all tabs, so it only suggests how to begin. It never changes what an address means. */
export const browserMemory = new Memory(() => localStorage);
export const tabMemory = new Memory(() => sessionStorage);

// A Worker that takes requests in turn.

import { showProgress } from "./trouble.js";

/**
 * A busy Worker hears no message, so it can only be ended, and its tables with it. An unwanted request
 * therefore has this long to finish, which is enough for the engine's search.
 */
const GRACE_MS = 600;

export class Thread {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * @param {{module: WebAssembly.Module, route: string, body: ArrayBuffer}} request
   * @param {AbortSignal} [signal]
   */
  ask(request, signal) {
    const answer = this.#last.then(() => this.#run(request, signal));
    this.#last = answer.catch(() => {});
    return answer;
  }

  /**
   * @param {object} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Response>}
   */
  async #run(request, signal) {
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const finished = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => setTimeout(reject, GRACE_MS, signal.reason), { signal: finished.signal });
        worker.onerror = () => reject(new Error("the engine did not start; check the connection"));
        worker.onmessage = ({ data: { percent, json, status } }) => (json ? resolve(new Response(json, { status })) : showProgress(this, percent));
        worker.postMessage(request);
      });
    } catch (error) {
      worker.onmessage = null;
      worker.terminate();
      this.#worker = null;
      throw error;
    } finally {
      finished.abort();
      showProgress(this, null);
    }
  }
}

// An engine in a Worker of its own, so that thinking never blocks the page.

import script from "../target/worker.txt";
import { compileEngine } from "./download.js";

/** A Worker may not be started from another site's address, such as a CDN's. */
const SCRIPT = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** Shared by all elements. @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

export class BackgroundEngine {
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {string} route
   * @param {object} body
   * @param {AbortSignal} signal  Stops the work.
   * @returns {Promise<any>}
   */
  async call(route, body, signal) {
    const module = await (compiled ??= compileEngine()).catch((error) => {
      compiled = undefined;
      throw error;
    });
    signal.throwIfAborted();
    const [worker, { port1, port2 }, answered] = [(this.#worker ??= new Worker(SCRIPT)), new MessageChannel(), new AbortController()];
    const answer = new Promise((resolve, reject) => {
      /** @param {unknown} why */
      const stop = (why) => {
        this.close();
        reject(why);
      };
      signal.addEventListener("abort", () => stop(signal.reason), answered);
      worker.addEventListener("error", () => stop(new Error("the engine's Worker did not start; the page's security policy must allow blob: workers")), answered);
      port1.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.answer));
      worker.postMessage({ module, route, body }, [port2]);
    });
    return answer.finally(() => {
      answered.abort();
      port1.close();
    });
  }

  /** Frees its memory. The next call starts it again. */
  close() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

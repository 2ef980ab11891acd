// Running the WebAssembly module, in a page, a Worker or Node. src/host.rs is the other half.

/** @typedef {{memory: WebAssembly.Memory, call(nameBytes: number, bodyBytes: number): number}} Exports */

/** The engine's own answer that it will not do something. */
export class Refusal extends Error {
  /** @param {{error: string, message: string}} answer */
  constructor({ error, message }) {
    super(message);
    this.kind = error;
  }
}

/** One instance of the module, with the tables that it has solved. */
export class Engine {
  #module;
  /** @type {Exports | null} */
  #exports = null;
  /** The call that is under way. @type {{inputs: Uint8Array[], output: string, onProgress?: (share: number) => void} | null} */
  #request = null;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {string} route
   * @param {object | string | Uint8Array} body  An object is sent as JSON.
   * @param {(share: number) => void} [onProgress]  Told how far each solve has come, from 0 to 1.
   * @returns {any}
   * @throws {Refusal}
   */
  call(route, body = {}, onProgress) {
    if (this.#request) throw new Error("the engine cannot be called while it reports progress");
    const encoder = new TextEncoder();
    const name = encoder.encode(route);
    const bytes = body instanceof Uint8Array ? body : encoder.encode(typeof body === "string" ? body : JSON.stringify(body));
    const request = (this.#request = { inputs: [name, bytes], output: "", onProgress });
    let isAnswer;
    try {
      isAnswer = (this.#exports ??= this.#instantiate()).call(name.length, bytes.length);
    } catch (error) {
      // An instance that was left in mid-call is not sound, so the next call makes another.
      this.#exports = null;
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
      throw new Refusal({ error: "failed", message: `the engine stopped, perhaps for want of memory (${error.message})` });
    } finally {
      this.#request = null;
    }
    if (!isAnswer) throw new Refusal(JSON.parse(request.output));
    return JSON.parse(request.output);
  }

  #instantiate() {
    /** Addresses arrive as signed numbers. @type {(use: (bytes: Uint8Array) => unknown) => (start: number, length: number) => unknown} */
    const withBytes = (use) => (start, length) => use(new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0));
    const host = {
      input: withBytes((bytes) => bytes.set(this.#request?.inputs.shift() ?? [])),
      output: withBytes((bytes) => this.#request && (this.#request.output = new TextDecoder().decode(bytes))),
      random: withBytes((bytes) => crypto.getRandomValues(bytes)),
      progress: (/** @type {number} */ share) => this.#request?.onProgress?.(share),
      now: () => performance.now(),
    };
    const exports = /** @type {Exports} */ (new WebAssembly.Instance(this.#module, { host }).exports);
    return exports;
  }
}

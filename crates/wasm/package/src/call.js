// The one engine that the classes ask.

/** @import { Offer } from "../../../web/pages/types.js" */
import { Engine, Refusal } from "../../engine.js";
import { compileEngine } from "./download.js";

/** @type {Engine | undefined} */
let engine;
/** @type {Offer | undefined} */
let offer;

/**
 * Loads the engine. Await it once before anything else; further calls do nothing.
 * @param {string | URL} [address]  Of `ponghauki.wasm`, unless that lies beside this script.
 */
export async function init(address) {
  if (engine) return;
  const module = await compileEngine(address);
  engine ??= new Engine(module);
}

/**
 * @param {string} route
 * @param {object} body
 * @param {(share: number) => void} [onProgress]
 * @returns {any}
 */
export function call(route, body, onProgress) {
  if (!engine) throw new Error("the engine is not loaded; first `await init()`");
  try {
    return engine.call(route, body, onProgress);
  } catch (error) {
    // The place is one in the request, which the caller never wrote.
    if (error instanceof Refusal) error.message = error.message.replace(/^line 1, column \d+: /, "");
    throw error;
  }
}

/** @returns {Offer} */
export function offered() {
  return (offer ??= call("server", {}));
}

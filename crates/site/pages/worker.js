// The engine's thread. Each message is one request.

import { Engine, Refusal } from "./engine.js";

/** @type {Engine | undefined} */
let engine;

/** @param {MessageEvent<{module: WebAssembly.Module, route: string, body: ArrayBuffer}>} event */
onmessage = ({ data: { module, route, body } }) => {
  let told = -1;
  /** @param {number} share */
  const report = (share) => {
    const percent = Math.floor(100 * share);
    if (percent !== told) postMessage({ percent: (told = percent) });
  };
  try {
    postMessage({ status: 200, json: JSON.stringify((engine ??= new Engine(module)).call(route, new Uint8Array(body), report)) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    postMessage({ status: 400, json: JSON.stringify({ error: error.kind, message: error.message }) });
  }
};

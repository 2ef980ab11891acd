// The script of an element's Worker. The first request brings the compiled engine.

import { Engine } from "../../engine.js";

/** @type {Engine | undefined} */
let engine;

onmessage = ({ data: { module, route, body }, ports: [port] }) => {
  try {
    engine ??= new Engine(module);
    port?.postMessage({ answer: engine.call(route, body) });
  } catch (error) {
    port?.postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
};

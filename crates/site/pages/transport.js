// How requests travel on the static site: to the engine in a Worker, and only those of Friend to a server.

import { keepOffline } from "./offline.js";
import { ANSWERS, SERVER } from "./prepared.js";
import { Thread } from "./thread.js";

/** These have a thread of their own, so that a move never waits for them. */
const STUDIES = ["atlas", "odds", "tournament"];
const [moves, studies] = [new Thread(), new Thread()];

/** @type {Promise<WebAssembly.Module> | null} */
let loading = null;

/** It compiles bytes and not a stream, which would need the host to know the type of the file. */
async function load() {
  const response = await fetch(new URL("engine.wasm", import.meta.url)).catch(() => null);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => null));
  // Also without it, which may have given way to a new version's.
  keepOffline();
  if (!bytes) throw new Error("the engine could not be loaded; check the connection");
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new Error("this browser cannot run the engine, which needs WebAssembly with SIMD", { cause });
  }
}

function engine() {
  return (loading ??= load().catch((error) => {
    loading = null;
    throw error;
  }));
}

/** @param {string} route */
export function goesToServer(route) {
  return SERVER !== null && route.startsWith("tables");
}

/**
 * @param {string} route
 * @param {{body?: Blob | string, signal?: AbortSignal} & RequestInit} options
 */
export async function request(route, options) {
  if (goesToServer(route)) return fetch(`${SERVER}api/${route}`, options);
  const { body = "", signal } = options;
  const prepared = ANSWERS[route + body];
  if (prepared) return new Response(JSON.stringify(prepared));
  try {
    const [module, bytes] = await Promise.all([engine(), new Response(body).arrayBuffer()]);
    return await (STUDIES.includes(route) ? studies : moves).ask({ module, route, body: bytes }, signal);
  } catch (error) {
    return new Response(JSON.stringify({ error: "failed", message: /** @type {Error} */ (error).message }), { status: 500 });
  }
}

// The first request that needs it tries again, and tells of a failure.
engine().catch(() => {});

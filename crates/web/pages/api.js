// Requests, their refusals and their failures.

/** @import { Rules } from "./types.js" */
import { goesToServer, request } from "./transport.js";
import { Setback, Silence, endsSilence, waitFor } from "./trouble.js";
import { sentence } from "./words.js";

/** Longer than the server's own limits on an upload, the queue and the work together. */
const PATIENCE_MS = 120_000;
/** The refusals that say nothing against the request itself. */
const PASSING = ["busy", "failed", "too-many", "too-slow"];

/** The server's own answer that it will not do something. */
class Refusal extends Error {
  /** @param {{error: string, message: string}} answer */
  constructor({ error, message }) {
    super(sentence(message));
    this.kind = error;
  }
}

/**
 * @param {unknown} error
 * @param {string} [kind]  Without it, any.
 * @returns {error is Refusal}
 */
export function isRefusal(error, kind) {
  return error instanceof Refusal && error.kind === (kind ?? error.kind);
}

/** @typedef {{body?: object, token?: string, signal?: AbortSignal}} Options  With a body it is a POST. */

/**
 * @param {string} route
 * @param {Options} options
 */
export async function send(route, { body, token, signal }) {
  const onAnswer = endsSilence();
  const response = await request(route, {
    method: body ? "POST" : "GET",
    headers: token ? { "seat-token": token } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
    cache: "no-store",
    signal,
  }).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) {
    onAnswer();
    return response;
  }
  const answer = await response?.json().catch(() => null);
  if (!answer?.message) throw new Silence();
  throw PASSING.includes(answer.error) ? new Setback(sentence(answer.message)) : new Refusal(answer);
}

/**
 * @template T
 * @param {string} route
 * @param {Options} options
 * @returns {Promise<T>}
 */
export async function call(route, options = {}) {
  let timer;
  const silence = new Promise((resolve) => (timer = goesToServer(route) && setTimeout(resolve, PATIENCE_MS)));
  const body = send(route, options).then((response) => response.json().catch(() => null));
  const awaited = goesToServer(route) ? "server" : "engine";
  const answer = await waitFor(Promise.race([body, silence]), awaited).finally(clearTimeout.bind(null, timer));
  options.signal?.throwIfAborted();
  if (!answer) throw new Silence();
  return answer;
}

/**
 * @template T
 * @param {string} route
 * @param {File} file
 * @param {number} limit  In bytes.
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function upload(route, file, limit, signal) {
  if (file.size > limit) {
    const size = limit >= 2 ** 20 ? `${limit / 2 ** 20} MiB` : `${limit / 2 ** 10} KiB`;
    throw new Error(`${file.name}: the page opens up to ${size}; use the ponghauki command for this file.`);
  }
  return call(route, { body: file, signal }).catch((error) => {
    throw isRefusal(error) ? new Error(`${file.name}: ${error.message}`) : error;
  });
}

/**
 * @param {string} variant
 * @param {AbortSignal} signal
 * @returns {Promise<Rules>}
 */
export function fetchRules(variant, signal) {
  return call("rules", { body: { variant }, signal });
}

/**
 * Hands out signals of which each aborts the one before, so that only the newest answer counts.
 * @param {AbortSignal} signal  Aborts them all.
 */
export function newestOnly(signal) {
  let newest = new AbortController();
  signal.addEventListener("abort", () => newest.abort());
  return () => {
    signal.throwIfAborted();
    newest.abort();
    newest = new AbortController();
    return newest.signal;
  };
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

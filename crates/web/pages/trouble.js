// The one place where failures and long waits are shown.

import { fill, html, say } from "./dom.js";

const banner = /** @type {HTMLElement} */ (document.getElementById("trouble"));
const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
/** A shorter wait is over before it could be read. */
const NOTICEABLE_MS = 700;

/** @type {Set<Promise<unknown>>} */
const overdue = new Set();

/**
 * @template T
 * @param {Promise<T>} answer
 */
export function waitFor(answer) {
  const show = () => say(waiting, overdue.size > 0 ? "Waiting for the server…" : "");
  const timer = setTimeout(() => overdue.add(answer) && show(), NOTICEABLE_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    overdue.delete(answer);
    show();
  });
}

/** A failure that may be over by the next try. */
export class Setback extends Error {}

/** The server was not reached. */
export class Silence extends Setback {
  constructor() {
    super("The server did not answer.");
  }
}

/** The failure on show. @type {unknown} */
let shown;

/** Call it as a request sets out, and its result once the server has answered: an earlier silence is then over. */
export function endsSilence() {
  const earlier = shown;
  return () => earlier instanceof Silence && shown === earlier && clearTrouble();
}

function clearTrouble() {
  shown = undefined;
  fill(banner);
}

/**
 * Runs `action`, and if it fails says why and, where that could help, offers to run it again.
 * @param {() => unknown} action
 * @returns {Promise<boolean>}  Whether it succeeded.
 */
export async function attempt(action) {
  clearTrouble();
  try {
    await action();
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    shown = error;
    fill(
      banner,
      html("span", {}, error instanceof Error ? error.message : String(error)),
      error instanceof Setback && html("button", { type: "button", click: () => attempt(action) }, "Try again"),
      html("button", { type: "button", click: clearTrouble }, "Dismiss"),
    );
    return false;
  }
}

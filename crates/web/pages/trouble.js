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

function clearTrouble() {
  fill(banner);
}

/**
 * Runs `action`, and if it fails says why and offers to run it again.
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
    fill(
      banner,
      html("span", {}, error instanceof Error ? error.message : String(error)),
      html("button", { type: "button", click: () => attempt(action) }, "Try again"),
      html("button", { type: "button", click: clearTrouble }, "Dismiss"),
    );
    return false;
  }
}

// The one place where failures and long waits are shown.

import { fill, html, say } from "./dom.js";

const banner = /** @type {HTMLElement} */ (document.getElementById("trouble"));
const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
/** A shorter wait is over before it could be read. */
const NOTICEABLE_MS = 700;

/** Who is awaited for each late answer. @type {Map<Promise<unknown>, string>} */
const overdue = new Map();
/** How far each solver has come. @type {Map<object, number>} */
const solving = new Map();
const [words, bar] = [html("span"), html("progress", { max: 100, "aria-label": "Progress" })];

function showWaiting() {
  const [[awaited], [percent]] = [overdue.values(), solving.values()];
  say(words, percent === undefined ? `Waiting for the ${awaited}…` : "Solving this game…");
  [bar.hidden, bar.value] = [percent === undefined, percent ?? 0];
  if (!awaited) fill(waiting);
  else if (!waiting.firstChild) fill(waiting, words, bar);
}

/**
 * @param {object} solver
 * @param {number | null} percent  Null once it has ended.
 */
export function showProgress(solver, percent) {
  if (percent === null || percent === 100) solving.delete(solver);
  else solving.set(solver, percent);
  showWaiting();
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @param {string} awaited
 */
export function waitFor(answer, awaited) {
  const timer = setTimeout(() => overdue.set(answer, awaited) && showWaiting(), NOTICEABLE_MS);
  return answer.finally(() => {
    clearTimeout(timer);
    overdue.delete(answer);
    showWaiting();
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

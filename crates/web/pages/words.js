// The server's values as a player would say them.

/** @import { About, Pair, Side, Step } from "./types.js" */

/** @type {Side[]} */
export const SIDES = ["x", "o"];

/** @type {Pair<string>} */
export const COLOUR = { x: "Red", o: "Blue" };

/**
 * @param {Side} side
 * @returns {Side}
 */
export function other(side) {
  return side === "x" ? "o" : "x";
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  return `${/^[a-z]+[ ,]/.test(text) ? capital(text) : text}.`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A move for a screen reader.
 * @param {Step} step
 */
export function spoken({ from, to, taken }) {
  if (!to) return "a pass";
  return `${from ? `${from} to ` : ""}${to}${taken.length > 0 ? `, capturing ${taken.join(" and ")}` : ""}`;
}

/**
 * @param {About} about
 * @returns {[string, string][]}
 */
export function levelOptions({ levels }) {
  return levels.map((level) => [level, capital(level)]);
}

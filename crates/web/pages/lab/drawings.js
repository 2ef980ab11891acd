// The rules that were drawn or opened in this browser, the latest first.

/** @import { Rules } from "../types.js" */
import { browserMemory } from "../memory.js";
import { counted } from "../words.js";

const MOST_DRAWINGS = 30;

/** @typedef {{variant: string, title: string, detail: string}} Kept */

/** @returns {Kept[]} */
export function drawings() {
  return browserMemory.recall("drawings", []);
}

/** @param {string} variant */
export function forgetDrawing(variant) {
  browserMemory.remember("drawings", drawings().filter((kept) => kept.variant !== variant));
}

/**
 * A built-in game needs no keeping.
 * @param {Rules} rules
 */
export function keepDrawing({ variant, name, title, drawing }) {
  if (variant === name) return;
  const when = new Date().toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
  const kept = { variant, title, detail: `${counted(drawing.points.length, "point")}, ${when}` };
  browserMemory.remember("drawings", [kept, ...drawings().filter((it) => it.variant !== variant)].slice(0, MOST_DRAWINGS));
}

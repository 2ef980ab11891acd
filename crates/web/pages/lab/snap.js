// Where a point that is added or dropped comes to lie, so that lines come out straight.

/** @import { At } from "../types.js" */

/** How near to a guide a point must be to join it. */
const SNAP = 3;
const SLANT = Math.SQRT1_2;
const COMPASS = [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: SLANT, y: SLANT }, { x: SLANT, y: -SLANT }];

/** @typedef {{through: At, along: At}} Guide  `along` has length 1. */

/** @type {(a: At, b: At) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far a point lies to one side of a guide. @type {(guide: Guide, at: At) => number} */
const offset = ({ through, along }, at) => (at.y - through.y) * along.x - (at.x - through.x) * along.y;

/**
 * Onto the nearest row, column or diagonal of another point, or line through two of them; and where two cross, there.
 * @param {At} at
 * @param {At[]} others
 * @param {At[][]} pairs  The points that a straight line may run through.
 * @returns {At}
 */
export function snapped(at, others, pairs) {
  /** @type {Guide[]} */
  const guides = [
    ...COMPASS.flatMap((along) => others.map((through) => ({ through, along }))),
    ...pairs.flatMap(([a, b]) => (a && b ? { through: a, along: { x: (b.x - a.x) / distance(a, b), y: (b.y - a.y) / distance(a, b) } } : [])),
  ];
  const [first, ...rest] = guides.filter((it) => Math.abs(offset(it, at)) < SNAP).sort((a, b) => Math.abs(offset(a, at)) - Math.abs(offset(b, at)));
  if (!first) return { x: Math.round(at.x), y: Math.round(at.y) };
  const { along } = first;
  const foot = { x: at.x + offset(first, at) * along.y, y: at.y - offset(first, at) * along.x };
  const slides = rest.map((guide) => offset(guide, foot) / (along.x * guide.along.y - along.y * guide.along.x));
  const slide = slides.find((it) => Math.abs(it) < SNAP) ?? 0;
  return { x: foot.x + slide * along.x, y: foot.y + slide * along.y };
}

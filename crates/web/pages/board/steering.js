// Where an arrow key leads on a board of any shape.

/** @import { At, Spot } from "../types.js" */

/** @type {Record<string, At | undefined>} */
export const DIRECTIONS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** Turns the four quarters a little clockwise, so that each diagonal belongs to exactly one key. */
const TILT = 0.02;

/**
 * The spot of the least finite cost.
 * @param {Spot[]} spots
 * @param {(spot: Spot) => number} cost
 */
export function cheapest(spots, cost) {
  return spots.filter((spot) => cost(spot) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

/**
 * The nearest spot in the key's quarter of the board, or else in its half. A step into the quarter that
 * holds a spot comes closer to it, so every spot can be reached from every other.
 * @param {Spot[]} spots
 * @param {At} from
 * @param {At} direction
 */
export function neighbour(spots, from, direction) {
  /** @type {(isInView: (ahead: number, aside: number) => boolean) => Spot | undefined} */
  const nearest = (isInView) =>
    cheapest(spots, ({ x, y }) => {
      const ahead = (x - from.x) * direction.x + (y - from.y) * direction.y;
      const aside = (y - from.y) * direction.x - (x - from.x) * direction.y;
      return isInView(ahead, aside) ? Math.hypot(ahead, aside) : Infinity;
    });
  return nearest((ahead, aside) => ahead + TILT * aside > Math.abs(aside - TILT * ahead)) ?? nearest((ahead) => ahead > 0.5);
}

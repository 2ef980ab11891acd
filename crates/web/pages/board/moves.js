// A move while it is being made: what each of its presses does, and how the board looks between them.

/** @import { Drawing, Frame, Step } from "../types.js" */
/** @import { Mark } from "./marks.js" */

/** With more slides than this, their hints would cover the board. */
const MOST_HINTS = 20;

/**
 * Whether the move's last press is on the stone that it removes.
 * @param {Step} step
 */
export function closesMill({ touches, to }) {
  return to !== null && touches.at(-1) !== to;
}

/**
 * The points where the stone comes down.
 * @param {Step} step
 */
export function landings(step) {
  return step.touches.slice(step.from ? 1 : 0, closesMill(step) ? -1 : undefined);
}

/**
 * For each press of a move.
 * @param {Step} step
 */
export function sayings(step) {
  const { from, taken } = step;
  const isJump = taken.length > 0 && !closesMill(step);
  const goes = landings(step).map((to, leg) => (isJump ? `can jump to ${to} and capture ${taken[leg]}` : from ? `can slide to ${to}` : "can place here"));
  return [...(from ? goes.slice(0, 1) : []), ...goes, ...(closesMill(step) ? ["can be removed"] : [])];
}

/** @param {Step[]} steps */
export function bestFirst(steps) {
  /** @param {Step} step */
  const score = ({ value, plies }) => ({ win: 1, draw: 0, loss: -1 })[value ?? "draw"] / ((plies ?? 0) + 1);
  return [...steps].sort((a, b) => score(b) - score(a));
}

/**
 * Once the stone has come down and the move is not over: the board as it then looks, what is still to do, and
 * the move that would end here.
 * @param {Frame} frame
 * @param {Step[]} open  The moves that begin with the presses.
 * @param {string[]} pressed
 * @param {Drawing} drawing
 */
export function halfway({ position, turn }, open, pressed, { points }) {
  const [step] = open;
  const legs = pressed.length - (step?.from ? 1 : 0);
  if (!step || legs < 1) return null;
  const gone = [step.from, ...(closesMill(step) ? [] : step.taken.slice(0, legs))];
  const letters = points.map(({ name }, index) => (name === pressed.at(-1) ? turn : gone.includes(name) ? "." : position[index]));
  const stop = open.find(({ touches }) => touches.length === pressed.length);
  const asks = closesMill(step) ? "A mill: remove a ringed stone." : stop ? "Jump on, or stop." : "Jump on to a ringed point.";
  return { position: letters.join(""), asks, stop };
}

/**
 * The value of each choice that comes next, which is that of the best move that it begins.
 * @param {Step[]} open  The moves that begin with the presses, the best first.
 * @param {string[]} pressed
 * @param {Step[]} all
 * @returns {Mark[]}
 */
export function hintMarks(open, pressed, all) {
  /** @type {(steps: Step[], choice: (step: Step) => {from: string | null, to: string | undefined}) => Mark[]} */
  const labels = (steps, choice) => {
    const marks = new Map();
    for (const step of steps) {
      const { from, to } = choice(step);
      if (!to || !step.label || marks.has(`${from} ${to}`)) continue;
      marks.set(`${from} ${to}`, { shape: "label", kind: step.value, text: step.label, step: { ...step, from, to, touches: from ? [from, to] : [to] } });
    }
    return [...marks.values()];
  };
  const firstLegs = labels(all, (step) => ({ from: step.from, to: landings(step)[0] }));
  const hasNotLanded = pressed.length === 0 || (pressed.length === 1 && Boolean(open[0]?.from));
  if (hasNotLanded && firstLegs.length <= MOST_HINTS) return firstLegs;
  return labels(open, ({ touches }) => ({ from: null, to: touches[pressed.length] }));
}

// Changes to the keys of a variant file. The server checks each, so these know the file's form and no rules.

/** @import { At, Draft, Pair, Rules, Side } from "../types.js" */
import { SIDES } from "../words.js";

/** @typedef {(rules: Rules) => object} Change  Gives the body of a request to /api/rules. */

/** A point that is dropped this near another's row or column joins it, so that lines come out straight. */
const SNAP = 3;

/**
 * @param {Rules} rules
 * @returns {Draft}
 */
export function draftOf({ file }) {
  const given = JSON.parse(file);
  /** @type {(key: string, none: unknown) => unknown} */
  const sided = (key, none) => ({ x: none, o: none, ...given[key] });
  const lists = { edges: [], lines: [], jumps: [], guarded: [], banned_first_moves: [] };
  const pairs = { start: sided("start", []), arrows: sided("arrows", []), goals: sided("goals", []), hand: sided("hand", 0), fewest: sided("fewest", 0) };
  return { ...lists, jumping: {}, blocked: "loses", may_pass: false, ...given, ...pairs };
}

/**
 * @param {(draft: Draft, rules: Rules) => Partial<Draft>} keys  The keys to replace.
 * @returns {Change}
 */
export function setting(keys) {
  return (rules) => ({ set: keys(draftOf(rules), rules) });
}

/**
 * @template T
 * @param {(side: Side) => T} of
 * @returns {Pair<T>}
 */
function bySide(of) {
  return { x: of("x"), o: of("o") };
}

/** @type {(a: string[], b: string[]) => boolean} */
export const isSameSet = (a, b) => a.length === b.length && a.every((point) => b.includes(point));

/**
 * @param {Rules} rules
 * @param {string} name  A point to move or to add.
 * @param {At | null} at  Where it goes, in the drawing; null removes it.
 */
function pointsWith({ drawing }, name, at) {
  const others = drawing.points.filter((spot) => spot.name !== name);
  /** @type {(axis: "x" | "y", at: At) => number} */
  const snapped = (axis, at) => others.find((spot) => Math.abs(spot[axis] - at[axis]) < SNAP)?.[axis] ?? Math.round(at[axis]);
  const spots = new Map(drawing.points.map((spot) => [spot.name, { x: spot.x, y: spot.y }]));
  if (at) spots.set(name, { x: snapped("x", at), y: snapped("y", at) });
  else spots.delete(name);
  return [...spots].map(([name, { x, y }]) => ({ name, at: [x, Number((100 - y).toFixed(2))] }));
}

/**
 * @param {Rules} rules
 * @param {At} at
 * @param {string} [except]
 */
function roomAt({ drawing }, at, except) {
  return Math.min(...drawing.points.filter(({ name }) => name !== except).map(({ x, y }) => Math.hypot(x - at.x, y - at.y)));
}

/**
 * A point that is dropped on another goes back.
 * @param {string} name
 * @param {At} at
 */
export function movePoint(name, at) {
  return setting((_, rules) => (roomAt(rules, at, name) < rules.drawing.radius ? {} : { points: pointsWith(rules, name, at) }));
}

/** @param {At} [at]  By default, where there is most room. */
export function addPoint(at) {
  return setting((_, rules) => {
    const names = rules.drawing.points.map(({ name }) => name.toLowerCase());
    const free = [...names, ""].map((_, index) => `p${index + 1}`).find((name) => !names.includes(name)) ?? "";
    const marks = [50, 15, 85, 32, 68];
    const roomiest = marks.flatMap((y) => marks.map((x) => ({ x, y }))).sort((a, b) => roomAt(rules, b) - roomAt(rules, a))[0];
    return { points: pointsWith(rules, free, at ?? roomiest ?? null) };
  });
}

/**
 * Removes all that mentions the point with it.
 * @param {string} name
 */
export function removePoint(name) {
  /** @type {(sets: string[][]) => string[][]} */
  const apart = (sets) => sets.filter((set) => !set.includes(name));
  /** @type {(points: string[]) => string[]} */
  const rest = (points) => points.filter((point) => point !== name);
  return setting(({ edges, lines, jumps, guarded, start, arrows, goals }, rules) => ({
    points: pointsWith(rules, name, null),
    edges: apart(edges),
    lines: apart(lines),
    jumps: apart(jumps),
    guarded: rest(guarded),
    start: { ...start, ...bySide((side) => rest(start[side])) },
    arrows: bySide((side) => apart(arrows[side])),
    goals: bySide((side) => apart(goals[side])),
    banned_first_moves: [],
  }));
}

/**
 * @param {string} from
 * @param {string} to
 * @returns {Change}
 */
export function toggleEdge(from, to) {
  return (rules) => ({ edits: [`${draftOf(rules).edges.some((edge) => isSameSet(edge, [from, to])) ? "cut" : "join"} ${from}-${to}`] });
}

/**
 * Along an edge an arrow would change nothing, so the edge gives way, and any other side keeps both directions.
 * @param {string} from
 * @param {string} to
 * @param {Side[]} sides
 */
export function toggleArrow(from, to, sides) {
  /** @type {(arrow: string[]) => boolean} */
  const isIt = ([a, b]) => a === from && b === to;
  return setting(({ arrows, edges }) => {
    const rest = edges.filter((edge) => !isSameSet(edge, [from, to]));
    const wasEdge = rest.length < edges.length;
    const isThere = !wasEdge && sides.every((side) => arrows[side].some(isIt));
    /** @param {Side} side */
    const arrowsOf = (side) => {
      if (!sides.includes(side)) return wasEdge ? [...arrows[side], [from, to], [to, from]] : arrows[side];
      return isThere ? arrows[side].filter((arrow) => !isIt(arrow)) : [...arrows[side], [from, to]];
    };
    return { edges: rest, arrows: bySide(arrowsOf) };
  });
}

/**
 * From empty to Red to Blue, and to empty again.
 * @param {string} point
 */
export function cycleStone(point) {
  return setting(({ start }) => {
    const next = SIDES[SIDES.findIndex((side) => start[side].includes(point)) + 1];
    return { start: { ...start, ...bySide((side) => [...start[side].filter((it) => it !== point), ...(side === next ? [point] : [])]) } };
  });
}

/**
 * A set for both sides is a line, and for one side a goal.
 * @param {string[]} points
 * @param {Side[]} sides
 * @param {boolean} isWanted
 */
export function setWinningSet(points, sides, isWanted) {
  /** @type {(sets: string[][]) => string[][]} */
  const changed = (sets) => [...sets.filter((set) => !isSameSet(set, points)), ...(isWanted ? [points] : [])];
  return setting(({ lines, goals }) =>
    sides.length > 1 ? { lines: changed(lines) } : { goals: bySide((side) => (sides.includes(side) ? changed(goals[side]) : goals[side])) },
  );
}

/**
 * It replaces any jump with the same ends.
 * @param {string[]} jump
 * @param {boolean} isWanted
 */
export function setJump(jump, isWanted) {
  /** @type {(jump: string[]) => string[]} */
  const ends = (jump) => jump.filter((_, index) => index !== 1);
  return setting(({ jumps }) => ({ jumps: [...jumps.filter((it) => !isSameSet(ends(it), ends(jump))), ...(isWanted ? [jump] : [])] }));
}

/** @param {string} point */
export function toggleGuard(point) {
  return setting(({ guarded }) => ({ guarded: guarded.includes(point) ? guarded.filter((it) => it !== point) : [...guarded, point] }));
}

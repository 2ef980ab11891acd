// Changes to the keys of a variant file. The server checks each, so these know the file's form and no rules.

/** @import { At, Draft, Pair, Rules, Side } from "../types.js" */
import { SIDES } from "../words.js";
import { distance, snapped } from "./snap.js";

/** @typedef {(rules: Rules) => object} Change  Gives the body of a request to /api/rules. */

/** Stones are drawn in proportion to the smallest gap between points. No edit cuts that below both of these. */
const ROOMY_GAP = 18;
const SHARE_OF_GAP = 0.66;
const ADOPT_LAYOUT = "This board was laid out automatically. Make this layout your own? Jumps would then follow its straight lines.";

/**
 * @param {Rules} rules
 * @returns {Draft}
 */
export function draftOf({ file }) {
  const given = JSON.parse(file);
  /** @type {(key: string, none: unknown) => unknown} */
  const sided = (key, none) => ({ x: none, o: none, ...given[key] });
  const lists = { edges: [], lines: [], mills: [], jumps: [], guarded: [], banned_first_moves: [] };
  const pairs = { start: sided("start", []), arrows: sided("arrows", []), goals: sided("goals", []) };
  return { ...lists, jumping: {}, ...given, ...pairs };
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
 * @param {At} at  Where it goes, in the drawing.
 */
function pointsWith({ drawing, placed }, name, at) {
  if (!placed && !confirm(ADOPT_LAYOUT)) throw new Error("The points stay as they were.");
  const others = drawing.points.filter((spot) => spot.name !== name);
  const spots = new Map(drawing.points.map((spot) => [spot.name, { x: spot.x, y: spot.y }]));
  const lines = [...drawing.edges, ...drawing.arrows].map(({ ends }) => ends);
  const neighbours = lines.flatMap((ends) => (ends.includes(name) ? ends.filter((end) => end !== name) : []));
  const pairs = [...lines.filter((ends) => !ends.includes(name)), ...neighbours.flatMap((a, index) => neighbours.slice(0, index).map((b) => [a, b]))];
  const place = snapped(at, others, pairs.map((pair) => pair.flatMap((end) => spots.get(end) ?? [])));
  const gap = Math.min(...others.flatMap((a, index) => others.slice(0, index).map((b) => distance(a, b))));
  const close = others.find((spot) => distance(spot, place) < Math.min(ROOMY_GAP, SHARE_OF_GAP * gap));
  if (close) throw new Error(`That is too near ${close.name}, and would shrink every stone. Leave more room.`);
  spots.set(name, place);
  return [...spots].map(([name, { x, y }]) => ({ name, at: [x, 100 - y].map((it) => Number(it.toFixed(2))) }));
}

/**
 * @param {Rules} rules
 * @param {At} at
 */
function roomAt({ drawing }, at) {
  return Math.min(...drawing.points.map((spot) => distance(spot, at)));
}

/**
 * @param {string} name
 * @param {At} at
 */
export function movePoint(name, at) {
  return setting((_, rules) => ({ points: pointsWith(rules, name, at) }));
}

/** @param {At} [at]  By default, where there is most room. */
export function addPoint(at) {
  return setting((_, rules) => {
    const names = rules.drawing.points.map(({ name }) => name.toLowerCase());
    const free = [...names, ""].map((_, index) => `p${index + 1}`).find((name) => !names.includes(name)) ?? "";
    const marks = [50, 15, 85, 32, 68];
    const roomiest = marks.flatMap((y) => marks.map((x) => ({ x, y }))).sort((a, b) => roomAt(rules, b) - roomAt(rules, a))[0];
    return { points: pointsWith(rules, free, at ?? roomiest ?? { x: 50, y: 50 }) };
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
  return setting(({ points, edges, lines, mills, jumps, guarded, start, arrows, goals, banned_first_moves: bans }) => ({
    points: points.filter((point) => (typeof point === "string" ? point : point.name) !== name),
    edges: apart(edges),
    lines: apart(lines),
    mills: apart(mills),
    jumps: apart(jumps),
    guarded: rest(guarded),
    start: { ...start, ...bySide((side) => rest(start[side])) },
    arrows: bySide((side) => apart(arrows[side])),
    goals: bySide((side) => apart(goals[side])),
    banned_first_moves: bans.filter((move) => !(/[-:]/.test(move) ? move.split(/[-:]/) : [move, ...(move.match(/[a-z]\d+/g) ?? [])]).includes(name)),
  }));
}

/**
 * The keys with each side let go these ways between two points. Every way for both makes an edge.
 * @param {Draft} file
 * @param {string[]} ends
 * @param {Pair<boolean[]>} ways  Forwards and back.
 */
function withWays({ edges, arrows }, ends, ways) {
  /** @type {(lines: string[][]) => string[][]} */
  const apart = (lines) => lines.filter((line) => !isSameSet(line, ends));
  const isEdge = SIDES.every((side) => ways[side].every(Boolean));
  /** @param {Side} side */
  const added = (side) => [ends, [...ends].reverse()].filter((_, way) => !isEdge && ways[side][way]);
  return { edges: [...apart(edges), ...(isEdge ? [ends] : [])], arrows: bySide((side) => [...apart(arrows[side]), ...added(side)]) };
}

/** @type {(file: Draft, ends: string[]) => Pair<boolean[]>} */
const waysOf = ({ edges, arrows }, ends) =>
  bySide((side) => ends.map((from) => edges.some((edge) => isSameSet(edge, ends)) || arrows[side].some((arrow) => isSameSet(arrow, ends) && arrow[0] === from)));

/**
 * Cuts a line of any kind, and joins points that have none.
 * @param {string} from
 * @param {string} to
 */
export function toggleEdge(from, to) {
  return setting((file) => {
    const isBare = !Object.values(waysOf(file, [from, to])).flat().includes(true);
    return withWays(file, [from, to], bySide(() => [isBare, isBare]));
  });
}

/**
 * Makes a line one-way, or two-way again. On a line that the other side has no use of, an arrow is the whole line.
 * @param {string} from
 * @param {string} to
 * @param {Side[]} sides
 */
export function toggleArrow(from, to, sides) {
  return setting((file) => {
    const ways = waysOf(file, [from, to]);
    const isPrivate = SIDES.some((side) => !sides.includes(side) && !ways[side].includes(true));
    const isOneWay = sides.every((side) => ways[side][0] && !ways[side][1]);
    for (const side of sides) ways[side] = isPrivate ? [!ways[side][0], Boolean(ways[side][1])] : [true, isOneWay];
    return withWays(file, [from, to], ways);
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
 * @param {string[]} mill
 * @param {boolean} isWanted
 */
export function setMill(mill, isWanted) {
  return setting(({ mills }) => ({ mills: [...mills.filter((it) => !isSameSet(it, mill)), ...(isWanted ? [mill] : [])] }));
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

// What a press or a drag on the editor's board does.

/** @import { Offer } from "../board/board.js" */
/** @import { Draft, Rules, Side } from "../types.js" */
/** @import { Change } from "./draft.js" */
import { COLOUR, SIDES } from "../words.js";
import * as draft from "./draft.js";

/**
 * @typedef {object} Hand  What a tool works with.
 * @property {Rules} rules
 * @property {boolean} isBehind  Whether an edit is on its way, so that the stones may stand elsewhere.
 * @property {Side[]} sides  Whom an arrow or a winning set is for.
 * @property {string[]} picked  The points that have been chosen so far, in order.
 * @property {(points: string[]) => void} pick
 * @property {(change: Change) => void} edit  Also lets go of the chosen points.
 */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} help
 * @property {(hand: Hand) => Offer} offer
 * @property {boolean} [isSided]
 * @property {Record<string, (hand: Hand) => Change | false>} [actions]  Its buttons; false while one does not apply.
 * @property {(file: Draft) => {name: string, points: string[], removal: Change}[]} [items]  What it has made.
 * @property {(file: Draft) => string[]} [marked]
 */

/** @param {Hand} hand */
function names({ rules }) {
  return rules.drawing.points.map(({ name }) => name);
}

/**
 * @param {Hand} hand
 * @param {(from: string, to: string) => Change} change
 * @returns {Offer}
 */
function anyPair(hand, change) {
  const all = names(hand);
  return { options: all.flatMap((from) => all.filter((to) => to !== from).map((to) => ({ path: [from, to], take: () => hand.edit(change(from, to)) }))) };
}

/**
 * @param {Hand} hand
 * @param {(point: string) => void} take
 * @returns {Offer}
 */
function anyPoint(hand, take) {
  return { options: names(hand).map((to) => ({ path: [to], says: hand.picked.includes(to) ? ["chosen"] : [], take: () => take(to) })) };
}

/** @type {(hand: Hand, point: string) => string[]} */
const toggled = ({ picked }, point) => (picked.includes(point) ? picked.filter((it) => it !== point) : [...picked, point]);

/**
 * Any stone of the start to any other point, changing places with what stands there.
 * @param {Hand} hand
 * @returns {Offer}
 */
function stoneMoves(hand) {
  const all = names(hand);
  /** @type {(rules: Rules, point: string) => string | undefined} */
  const letter = ({ start }, point) => start.position[all.indexOf(point)];
  const { options } = anyPair(hand, (from, to) => (rules) => {
    const letters = all.map((point) => letter(rules, point === from ? to : point === to ? from : point));
    return { edits: [`start ${letters.join("")}${rules.start.position.slice(all.length)}`] };
  });
  const moves = options.filter(({ path: [from = "", to = ""] }) => ![".", letter(hand.rules, to)].includes(letter(hand.rules, from)));
  return { options: hand.isBehind ? options : moves, draggable: true };
}

/** @type {[Tool, ...Tool[]]} */
export const TOOLS = [
  {
    label: "Join or cut",
    help: "Choose two points to join them, or to cut their line.",
    offer: (hand) => anyPair(hand, draft.toggleEdge),
  },
  {
    label: "Arrows",
    help: "Choose where a one-way move begins and then where it ends. The same again makes the line two-way, or removes a line that only one side uses.",
    isSided: true,
    offer: (hand) => anyPair(hand, (from, to) => draft.toggleArrow(from, to, hand.sides)),
  },
  {
    label: "Jumps",
    help: "Choose where a jump begins, the point that it passes and where it ends. The jumps are the dashed arcs, and each side's jumping is switched on below.",
    offer: (hand) =>
      anyPoint(hand, (point) => {
        const picked = toggled(hand, point);
        if (picked.length < 3) hand.pick(picked);
        else hand.edit(draft.setJump(picked, true));
      }),
    items: ({ jumps }) => jumps.map((points) => ({ name: points.join(" "), points, removal: draft.setJump(points, false) })),
  },
  {
    label: "Points",
    help: "Tap the bare board to add a point. Drag one to move it, or use Shift and an arrow key. Tap one to choose it.",
    offer: (hand) => ({
      ...anyPoint(hand, (point) => hand.pick(hand.picked.includes(point) ? [] : [point])),
      onDrop: (point, at) => hand.edit(draft.movePoint(point, at)),
      onSpace: (at) => hand.edit(draft.addPoint(at)),
    }),
    actions: { "Add a point": () => draft.addPoint(), "Remove the point": ({ picked: [point] }) => point !== undefined && draft.removePoint(point) },
  },
  { label: "Move the start", help: "Move a stone to where it should start.", offer: stoneMoves },
  {
    label: "Stones",
    help: "Tap a point for a red stone, again for a blue one, and again for none. Stones in hand are set below.",
    offer: (hand) => anyPoint(hand, (point) => hand.edit(draft.cycleStone(point))),
  },
  {
    label: "Lines and goals",
    help: "Choose points, and add them as a set that wins when one side holds them all.",
    isSided: true,
    offer: (hand) => anyPoint(hand, (point) => hand.pick(toggled(hand, point))),
    actions: { "Add the set": ({ picked, sides }) => picked.length > 0 && draft.setWinningSet(picked, sides, true) },
    items: ({ lines, goals }) =>
      [{ sets: lines, sides: SIDES, owner: "" }, ...SIDES.map((side) => ({ sets: goals[side], sides: [side], owner: `${COLOUR[side]}: ` }))].flatMap(
        ({ sets, sides, owner }) => sets.map((points) => ({ name: owner + points.join(" "), points, removal: draft.setWinningSet(points, sides, false) })),
      ),
  },
  {
    label: "Mills",
    help: "Choose points, and add them as a mill. Whoever closes it removes an enemy stone.",
    offer: (hand) => anyPoint(hand, (point) => hand.pick(toggled(hand, point))),
    actions: { "Add the mill": ({ picked }) => picked.length > 0 && draft.setMill(picked, true) },
    items: ({ mills }) => mills.map((points) => ({ name: points.join(" "), points, removal: draft.setMill(points, false) })),
  },
  {
    label: "Guard",
    help: "Tap a point to guard it, or to free it. Only a stone next to an enemy stone may slide to a guarded point.",
    offer: (hand) => anyPoint(hand, (point) => hand.edit(draft.toggleGuard(point))),
    marked: ({ guarded }) => guarded,
  },
];

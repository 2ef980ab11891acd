// The board of the rule lab, with its tools.

/** @import { Rules, Side } from "../types.js" */
/** @import { Mark } from "../board/marks.js" */
/** @import { Change } from "./draft.js" */
/** @import { Hand, Tool } from "./tools.js" */
import { Board } from "../board/board.js";
import { button, choice, field, note, row } from "../controls.js";
import { fill, html, say, set } from "../dom.js";
import { COLOUR, SIDES } from "../words.js";
import { draftOf } from "./draft.js";
import { TOOLS } from "./tools.js";

/**
 * @param {Rules} first
 * @param {(change: Change) => void} edit
 * @param {HTMLElement} undo
 */
export function boardEditor(first, edit, undo) {
  const [board, help, extras, items] = [new Board(), note(), row(), html("div", { class: "items" })];
  const owner = choice([["", "Both sides"], ...Object.entries(COLOUR)], "", () => show(rules));
  let [rules, isBehind, tool, picked] = [first, false, TOOLS[0], /** @type {string[]} */ ([])];
  /** @type {[HTMLButtonElement, (hand: Hand) => Change | false][]} */
  let actions = [];

  /** @returns {Hand} */
  const hand = () => ({
    rules,
    isBehind,
    picked,
    sides: owner.value ? [/** @type {Side} */ (owner.value)] : SIDES,
    pick: (points) => {
      picked = points;
      show(rules);
    },
    edit: (change) => {
      [picked, isBehind] = [[], true];
      board.show(rules.start.position, tool.offer(hand()));
      edit(change);
    },
  });

  /** The jumps and the mills are rules that no line shows. @param {string[]} points */
  function mark(points) {
    const { jumps, jumping, mills } = draftOf(rules);
    // Every straight has jumps, even in a game where nobody makes them.
    const doJumpsMatter = tool.label === "Jumps" || SIDES.some((side) => jumping[side]);
    /** @type {Mark[]} */
    const leaps = (doJumpsMatter ? jumps : []).map((points) => ({ shape: "jump", kind: "", points }));
    /** @type {Mark[]} */
    const bands = mills.map((points) => ({ shape: "band", kind: "mill", points }));
    board.picture.mark([...bands, ...leaps, { shape: "rings", kind: "chosen", points }]);
  }

  /**
   * @param {Rules} next
   * @param {boolean} isMoreComing
   */
  function show(next, isMoreComing = isBehind) {
    [rules, isBehind] = [next, isMoreComing];
    const [file, now] = [draftOf(rules), hand()];
    const unmark = () => mark(tool.marked?.(draftOf(rules)) ?? picked);
    board.draw(rules.drawing);
    board.show(rules.start.position, tool.offer(now));
    unmark();
    for (const [node, action] of actions) node.disabled = !action(now);
    const listed = tool.items?.(file) ?? [];
    // A button that stays keeps any press that has begun on it.
    if (listed.map(({ name }) => `${name} ×`).join("") === items.textContent && items.dataset.tool === tool.label) return;
    items.dataset.tool = tool.label;
    const removers = listed.map(({ name, points, removal }) => {
      const pointing = { pointerenter: () => mark(points), focus: () => mark(points), pointerleave: unmark, blur: unmark };
      return button(`${name} ×`, () => edit(removal), { "aria-label": `Remove ${name}`, ...pointing });
    });
    fill(items, ...removers);
  }

  /** @param {Tool} next */
  function take(next) {
    [tool, picked] = [next, []];
    for (const [each, node] of tools) set(node, { "aria-pressed": String(each === tool) });
    say(help, tool.help);
    actions = Object.entries(tool.actions ?? {}).map(([label, action]) => {
      const act = () => {
        const change = action(hand());
        if (change) hand().edit(change);
      };
      return [button(label, act, { "data-repeats": true }), action];
    });
    fill(extras, tool.isSided && field("For", owner), ...actions.map(([node]) => node));
    board.freeze();
    show(rules);
  }

  const tools = new Map(TOOLS.map((each) => [each, button(each.label, () => take(each))]));
  take(tool);
  const toolbar = html("div", { class: "tools", role: "group", "aria-label": "Tools" }, ...tools.values());
  return { show, element: html("div", { class: "editor" }, toolbar, board.element, html("div", { class: "panel" }, html("div", { class: "help" }, help, undo), extras, items)) };
}

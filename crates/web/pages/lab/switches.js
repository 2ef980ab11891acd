// The rules that are not drawn on the board. Each control shows the rules in force, and asks for a change.

/** @import { Draft, Rules, Side } from "../types.js" */
/** @import { Change } from "./draft.js" */
import { card, choice, field, note, row, toggle } from "../controls.js";
import { html, set } from "../dom.js";
import { COLOUR, SIDES } from "../words.js";
import { draftOf, setting } from "./draft.js";

/** @typedef {(file: Draft, rules: Rules) => string | number | boolean} Reader */

/** @type {[string, string][]} */
const BLOCKED = [["loses", "Loses"], ["draws", "Draws"], ["passes", "Passes"]];
/** @type {[string, string][]} */
const JUMPING = [["", "No"], ["over", "Over any"], ["capture", "To capture"]];

/**
 * A board with no jumps yet gets the straight ones.
 * @param {Side} side
 * @param {string} how
 * @returns {Change}
 */
function jumping(side, how) {
  return (rules) => ({ edits: how ? ["jump"] : [], set: { jumping: { ...draftOf(rules).jumping, [side]: how || undefined } } });
}

/** @param {(change: Change) => void} edit */
export function ruleSwitches(edit) {
  /** @type {((file: Draft, rules: Rules) => void)[]} */
  const displays = [];
  /** For each field with text that is not yet in force, what asks for it. @type {Map<HTMLElement, () => void>} */
  const typed = new Map();

  function commitTyping() {
    for (const commit of typed.values()) commit();
    typed.clear();
  }

  /** @type {(label: string, read: Reader, change: (on: boolean) => Change) => HTMLElement} */
  function box(label, read, change) {
    const { input, element } = toggle(label, false, (on) => edit(change(on)));
    displays.push((file, rules) => (input.checked = Boolean(read(file, rules))));
    return element;
  }

  /** @type {(label: string, options: [string, string][], read: Reader, change: (value: string) => Change) => HTMLElement} */
  function list(label, options, read, change) {
    const select = choice(options, "", (value) => edit(change(value)));
    displays.push((file, rules) => (select.value = String(read(file, rules))));
    return field(label, select);
  }

  /** @type {(label: string, read: Reader, change: (text: string) => Change, input?: HTMLInputElement) => HTMLElement} */
  function text(label, read, change, input = html("input", { autocapitalize: "none", spellcheck: "false" })) {
    set(input, { input: () => void typed.set(input, () => edit(change(input.value))), change: commitTyping, blur: commitTyping });
    displays.push((file, rules) => typed.has(input) || (input.value = String(read(file, rules))));
    return field(label, input);
  }

  /** @type {(label: string, read: Reader, change: (count: number) => Change) => HTMLElement} */
  function count(label, read, change) {
    const input = html("input", { type: "number", min: 0, max: 2 ** 32 - 1, inputmode: "numeric" });
    /** @type {Change} */
    const refuse = () => {
      throw new Error(`${label}: type a whole number, or 0 for none.`);
    };
    return text(label, read, (digits) => (input.validity.valid ? change(Number(digits)) : refuse), input);
  }

  /** @type {(side: Side, key: "hand" | "fewest", label: string) => HTMLElement} */
  const sideCount = (side, key, label) => count(label, (file) => file[key][side], (n) => setting((file) => ({ [key]: { ...file[key], [side]: n } })));

  const element = card(
    "",
    row(
      list("First to move", Object.entries(COLOUR), (_, { start }) => start.turn, (turn) => setting(({ start }) => ({ start: { ...start, turn } }))),
      list("A blocked side", BLOCKED, (file) => file.blocked, (blocked) => setting(() => ({ blocked }))),
    ),
    row(
      box("Misère", (_, rules) => rules.misere, (misere) => () => ({ edits: [misere ? "misere" : "no-misere"] })),
      box("May pass", (file) => file.may_pass, (on) => setting(() => ({ may_pass: on }))),
    ),
    row(
      count("Draw after moves", (_, rules) => rules.max_plies ?? 0, (n) => () => ({ edits: [`max-plies ${n}`] })),
      count("Draw on repeats", (_, rules) => rules.repetitions ?? 0, (n) => () => ({ edits: [`repetitions ${n}`] })),
    ),
    row(...SIDES.map((side) => sideCount(side, "hand", `${COLOUR[side]}'s hand`))),
    row(...SIDES.map((side) => list(`${COLOUR[side]} jumps`, JUMPING, (file) => file.jumping[side] ?? "", (how) => jumping(side, how)))),
    row(...SIDES.map((side) => sideCount(side, "fewest", `${COLOUR[side]} loses below`))),
    row(
      text("Banned first moves", (file) => file.banned_first_moves.join(" "), (moves) =>
        setting(() => ({ banned_first_moves: moves.split(/[\s,]+/).filter(Boolean) })),
      ),
    ),
    note("Misère swaps winner and loser. A hand holds the stones still to place. A 0 turns a rule off."),
  );

  /** @param {Rules} rules */
  function show(rules) {
    const file = draftOf(rules);
    for (const display of displays) display(file, rules);
  }
  return { show, commitTyping, element };
}

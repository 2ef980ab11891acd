// The rules that are not drawn on the board. Each control shows the rules in force, and asks for a change.

/** @import { Control, Rules, Side } from "../types.js" */
/** @import { Change } from "./draft.js" */
import { card, choice, field, note, row, toggle } from "../controls.js";
import { html, say, set } from "../dom.js";
import { COLOUR, SIDES, capital } from "../words.js";
import { draftOf, setting } from "./draft.js";

/** @typedef {(rules: Rules) => string} Reader */

/**
 * @param {Rules} first
 * @param {(change: Change) => void} edit
 */
export function ruleSwitches(first, edit) {
  /** @type {((rules: Rules) => void)[]} */
  const displays = [];
  /** For each field with text that is not yet in force, what asks for it. @type {Map<HTMLElement, () => void>} */
  const typed = new Map();

  function commitTyping() {
    for (const commit of typed.values()) commit();
    typed.clear();
  }

  /** @type {(label: string, options: [string, string][], read: Reader, change: (value: string) => Change) => HTMLElement} */
  function list(label, options, read, change) {
    const select = choice(options, "", (value) => edit(change(value)));
    displays.push((rules) => (select.value = read(rules)));
    return field(label, select);
  }

  /** @type {(label: string, read: Reader, change: (text: string) => Change, input?: HTMLInputElement) => HTMLElement} */
  function text(label, read, change, input = html("input", { autocapitalize: "none", spellcheck: "false" })) {
    set(input, { input: () => void typed.set(input, () => edit(change(input.value))), change: commitTyping, blur: commitTyping });
    displays.push((rules) => typed.has(input) || (input.value = read(rules)));
    return field(label, input);
  }

  /**
   * The control of one of the server's switches.
   * @param {Control} control
   * @param {Side} [side]
   */
  function controlOf({ key, label: name, help, words }, side) {
    const label = side ? `${COLOUR[side]}: ${name.toLowerCase()}` : name;
    /** @type {(rules: Rules) => Control | undefined} */
    const find = ({ switches }) => switches.find((it) => it.key === key);
    /** @type {Reader} */
    const read = (rules) => find(rules)?.value[side ?? "x"] ?? "";
    /** @type {(value: string) => Change} */
    const change = (value) => () => ({ edits: [`${key} ${side ? `${side}:` : ""}${value}`] });
    let element;
    if (words?.join() === "off,on") {
      const box = toggle(label, false, (on) => edit(change(on ? "on" : "off")));
      displays.push((rules) => (box.input.checked = read(rules) === "on"));
      element = box.element;
    } else if (words) {
      element = list(label, words.map((word) => [word, capital(word.replace("-", " "))]), read, change);
    } else {
      const input = html("input", { type: "number", min: 0, max: 2 ** 32 - 1, inputmode: "numeric" });
      /** @type {Change} */
      const refuse = () => {
        throw new Error(`${label}: type a whole number, or 0 for none.`);
      };
      element = text(label, read, (digits) => (input.validity.valid ? change(String(Number(digits))) : refuse), input);
    }
    displays.push((rules) => (element.hidden = !find(rules)?.applies));
    return set(element, { title: help });
  }

  const idle = html("p", { class: "problem", role: "alert" });
  displays.push((rules) => {
    const isJumping = SIDES.some((side) => draftOf(rules).jumping[side]);
    say(idle, isJumping && draftOf(rules).jumps.length === 0 ? "Jumping is on, but this board has no jump. Add some with the Jumps tool." : "");
  });
  const element = card(
    "",
    html("div", { class: "switches" }, ...first.switches.flatMap((it) => (it.by_side ? SIDES.map((side) => controlOf(it, side)) : []))),
    idle,
    html(
      "div",
      { class: "switches" },
      list("First to move", Object.entries(COLOUR), ({ start }) => start.turn, (turn) => setting(({ start }) => ({ start: { ...start, turn } }))),
      ...first.switches.map((it) => !it.by_side && controlOf(it)),
    ),
    row(
      text("Banned first moves", (rules) => draftOf(rules).banned_first_moves.join(" "), (moves) =>
        setting(() => ({ banned_first_moves: moves.split(/[\s,]+/).filter(Boolean) })),
      ),
    ),
    note("A 0 turns a rule off."),
    html("details", { class: "note" }, html("summary", {}, "What the switches mean"), ...first.switches.map(({ label, help }) => html("p", {}, html("b", {}, `${label}. `), help))),
  );
  const name = row(text("Name", ({ title }) => title, (name) => (rules) => ({ set: { name: name.trim() || rules.name } })));

  /** @param {Rules} rules */
  function show(rules) {
    for (const display of displays) display(rules);
  }
  return { show, commitTyping, element, name };
}

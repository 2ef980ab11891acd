// The buttons, fields and cards that the views are made of.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Rules } from "./types.js" */
import { html, say, set } from "./dom.js";
import { attempt } from "./trouble.js";

/**
 * The second click would repeat the first, or land on whatever has taken its target's place.
 * What is meant to be pressed in quick succession is marked `data-repeats`.
 */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const sift = (event) => {
    if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("a, button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", sift, { capture: true });
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  return html("button", { type: "button", click: () => attempt(action), ...attributes }, label);
}

/**
 * For an action that must not be done twice: while it runs, further calls do nothing.
 * @param {() => Promise<unknown>} action
 */
export function oneAtATime(action) {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    isRunning = true;
    await action().finally(() => (isRunning = false));
  };
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * @param {[string, string][]} options  Values and their labels.
 * @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function choice(options, chosen, onChange = () => {}) {
  const select = html("select");
  set(select, { change: () => attempt(() => onChange(select.value)) });
  select.append(...options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)));
  return select;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const input = html("input", { type: "checkbox", checked });
  set(input, { change: () => attempt(() => onChange(input.checked)) });
  return { input, element: html("label", { class: "toggle" }, input, label) };
}

/**
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} onFile
 */
export function fileButton(label, accept, onFile) {
  const input = html("input", { type: "file", accept, class: "unseen" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Emptied, it takes the same file again.
    if (file) attempt(() => onFile(file)).then(() => (input.value = ""));
  });
  return html("label", { class: "button" }, label, input);
}

/** A link to pass on, which is also in plain sight for browsers that keep pages from the clipboard. */
export function shareBox() {
  const input = html("input", { readonly: true, "aria-label": "Link" });
  set(input, { focus: () => input.select() });
  const copy = button("Copy link", async () => {
    input.select();
    const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) say(copy, "Copied");
    setTimeout(() => say(copy, "Copy link"), 1500);
  });
  return { input, element: html("div", { class: "share" }, input, copy) };
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
export function card(heading, ...children) {
  return html("section", { class: "card" }, heading && html("h2", {}, heading), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/** @param {Child[]} children */
export function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/**
 * The head of a view that has no board.
 * @param {string} heading
 * @param {Child[]} children
 */
export function intro(heading, ...children) {
  return html("div", { class: "intro" }, html("h1", {}, heading), ...children);
}

/** @param {Rules} rules */
export function rulesInWords(rules) {
  return html("ol", { class: "summary" }, ...rules.summary.map((line) => html("li", {}, line)));
}

// Change the board or a rule, and see what it does to the whole game.

/** @import { Change } from "../lab/draft.js" */
/** @import { Context, Rules } from "../types.js" */
import { lastLink, linkTo, sharedBases } from "../address.js";
import { call, fetchRules, upload } from "../api.js";
import { button, card, fileButton, row, rulesInWords, shareBox } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { boardEditor } from "../lab/editor.js";
import { figures } from "../lab/figures.js";
import { ruleSwitches } from "../lab/switches.js";
import { attempt } from "../trouble.js";

const MOST_UNDOS = 100;

/** @param {Rules} rules */
function download({ file, name }) {
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  html("a", { href, download: `${name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "variant"}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Context} context */
export async function rulesView(context) {
  const { about, adopt, address, signal } = context;
  let { rules } = context;
  let earlier = address.notes.undo ?? [];
  /** Ends with the last change that was asked for, and tells whether it was made. @type {Promise<boolean> | null} */
  let pending = null;

  function show() {
    const { variant } = rules;
    address.update({ variant });
    address.note({ undo: earlier });
    adopt(rules);
    share.input.value = linkTo("rules", { variant }, sharedBases(about)[0]);
    set(play, { href: lastLink("play", variant) });
    editor.show(rules);
    switches.show(rules);
    fill(words, rulesInWords(rules));
    undo.disabled = earlier.length === 0;
  }

  /**
   * Changes queue up, so that each starts from the result of the last. After one that fails, the controls
   * go back to the rules in force.
   * @param {() => Promise<Rules>} next
   * @param {boolean} isUndo
   */
  function change(next, isUndo = false) {
    async function make() {
      const before = rules.variant;
      try {
        rules = await next();
        if (isUndo) earlier = earlier.slice(0, -1);
        else if (rules.variant !== before) earlier = [...earlier, before].slice(-MOST_UNDOS);
      } finally {
        if (!signal.aborted) show();
      }
      if (rules.variant !== before) attempt(() => results.show(rules));
    }
    const made = Promise.resolve(pending).then(() => attempt(make));
    pending = made;
    made.then(() => pending === made && (pending = null));
  }

  /** @param {Change} edits */
  const edit = (edits) => change(() => call("rules", { body: { variant: rules.variant, ...edits(rules) }, signal }));

  /**
   * A press that takes the rules elsewhere waits until they are as shown. Not every browser leaves a field for it.
   * @param {MouseEvent} event
   */
  function awaitChanges(event) {
    const target = event.target instanceof Element && event.target.closest("a, .sharing button");
    if (!(target instanceof HTMLElement)) return;
    switches.commitTyping();
    if (!pending) return;
    event.preventDefault();
    event.stopPropagation();
    pending.then((wasMade) => wasMade && target.isConnected && target.click());
  }
  addEventListener("click", awaitChanges, { capture: true, signal });

  const undo = button("Undo", () => change(() => fetchRules(earlier.at(-1) ?? rules.variant, signal), true), { "data-repeats": true });
  const [editor, switches, results] = [boardEditor(rules, edit, undo), ruleSwitches(rules, edit), figures(context)];
  const [share, words, play] = [shareBox(), card(""), html("a", { class: "button primary" }, "Play these rules")];
  const open = fileButton("Open a file", ".json", (file) => change(() => upload("rules/file", file, about.max_body_bytes, signal)));
  const sharing = card("", row(play, button("Download", () => download(rules)), open), share.element);
  sharing.classList.add("sharing");

  show();
  const shown = attempt(() => results.show(rules));
  // The page must have its length before it can be scrolled to where it was left.
  if (address.notes.scroll) await shown;
  return html(
    "div",
    { class: "lab" },
    html("div", { class: "panel" }, html("h1", {}, "Change the rules"), editor.element, switches.element),
    html("div", { class: "panel" }, sharing, results.summary, words, results.atlas),
  );
}

// Change the board or a rule, and see what it does to the whole game.

/** @import { Change } from "../lab/draft.js" */
/** @import { Context, Rules } from "../types.js" */
import { linkTo, playLink, sharedBases } from "../address.js";
import { call, fetchRules, isRefusal, upload } from "../api.js";
import { button, card, fileButton, note, row, rulesInWords, shareBox } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { drawings, forgetDrawing, keepDrawing } from "../lab/drawings.js";
import { boardEditor } from "../lab/editor.js";
import { figures } from "../lab/figures.js";
import { ruleSwitches } from "../lab/switches.js";
import { attempt } from "../trouble.js";
import { capital } from "../words.js";

const MOST_UNDOS = 100;
const UNNAMED = "custom";

/**
 * Whoever draws a board has seen no file, so the key that a refusal is about would tell them nothing.
 * @param {unknown} error
 * @returns {never}
 */
function withoutKeys(error) {
  if (isRefusal(error)) error.message = capital(error.message.replace(/^in "[^"]*": /i, ""));
  throw error;
}

/** @param {Rules} rules */
function download({ file, name }) {
  const href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  html("a", { href, download: `${name.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "variant"}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Context} context */
export async function rulesView(context) {
  const { about, adopt, address, scroll, signal } = context;
  let { rules } = context;
  let earlier = address.notes.undo ?? [];
  /** Ends with the last change that was asked for, and tells whether it was made. @type {Promise<boolean> | null} */
  let pending = null;
  /** How many changes are on their way. */
  let waiting = 0;

  function show() {
    const { variant } = rules;
    address.update({ variant });
    address.note({ undo: earlier });
    adopt(rules);
    share.input.value = linkTo("rules", { variant }, sharedBases(about)[0]);
    set(play, { href: playLink(variant) });
    editor.show(rules, waiting > 0);
    // A control that has been set since must not jump back meanwhile.
    if (waiting === 0) switches.show(rules);
    fill(words, rulesInWords(rules));
    undo.disabled = earlier.length + waiting === 0;
    listDrawings();
  }

  function listDrawings() {
    const others = drawings().filter(({ variant }) => variant !== rules.variant);
    const entries = others.map(({ variant, title, detail }) => {
      const forget = () => {
        if (confirm(`Forget ${title}?`)) forgetDrawing(variant);
        listDrawings();
      };
      const name = html("div", {}, html("a", { href: linkTo("rules", { variant }) }, title), note(detail));
      return html("li", {}, name, button("×", forget, { class: "quiet", "aria-label": `Forget ${title}` }));
    });
    fill(list, ...entries);
    kept.hidden = others.length === 0;
  }

  /**
   * Changes queue up, so that each starts from the result of the last. After one that fails, the controls
   * go back to the rules in force.
   * @param {() => Promise<Rules>} next
   * @param {"edit" | "undo" | "open"} kind
   */
  function change(next, kind = "edit") {
    async function make() {
      const before = rules.variant;
      try {
        rules = await next();
        if (kind === "undo") earlier = earlier.slice(0, -1);
        else if (rules.variant !== before) earlier = [...earlier, before].slice(-MOST_UNDOS);
        // An edit takes the place of the drawing that it began from, but Undo may lead back over a file.
        const isSameDrawing = kind === "edit" || (kind === "undo" && !drawings().some(({ variant }) => variant === rules.variant));
        if (isSameDrawing) forgetDrawing(before);
        keepDrawing(rules);
      } finally {
        waiting = Math.max(0, waiting - 1);
        if (!signal.aborted) show();
      }
      if (rules.variant !== before) attempt(() => results.show(rules));
    }
    waiting += 1;
    undo.disabled = false;
    const made = Promise.resolve(pending).then(() => attempt(make));
    pending = made;
    made.then(() => pending === made && (pending = null));
  }

  /** @param {Change} edits */
  const edit = (edits) => change(() => call("rules", { body: { variant: rules.variant, ...edits(rules) }, signal }).catch(withoutKeys));

  /** Rules with no name of their own take that of their file. @param {File} file */
  async function read(file) {
    /** @type {Rules} */
    const opened = await upload("rules/file", file, about.max_body_bytes, signal);
    if (opened.name !== UNNAMED) return opened;
    return call("rules", { body: { variant: opened.variant, set: { name: file.name.replace(/\.[^.]*$/, "") || UNNAMED } }, signal });
  }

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

  const undo = button("Undo", () => change(() => fetchRules(earlier.at(-1) ?? rules.variant, signal), "undo"), { "data-repeats": true });
  const [editor, switches, results] = [boardEditor(rules, edit, undo), ruleSwitches(rules, edit), figures(context)];
  const [share, words, play] = [shareBox(), card(""), html("a", { class: "button primary" }, "Play these rules")];
  const open = fileButton("Open a file", ".json", (file) => change(() => read(file), "open"));
  const sharing = card("", switches.name, row(play, button("Download", () => download(rules)), open), share.element);
  sharing.classList.add("sharing");
  const list = html("ul", { class: "drawings" });
  const kept = card("Your other drawings", list);

  show();
  const shown = attempt(() => results.show(rules));
  if (scroll) await shown;
  return html(
    "div",
    { class: "lab" },
    html("div", { class: "panel" }, html("h1", {}, "Change the rules"), editor.element, switches.element),
    html("div", { class: "panel" }, sharing, results.summary, words, kept, results.atlas),
  );
}

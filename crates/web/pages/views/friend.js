// Opening a table, or finding one by its code.

/** @import { Context, Table } from "../types.js" */
import { linkTo, readLink } from "../address.js";
import { call, isRefusal } from "../api.js";
import { button, card, choice, field, intro, note, oneAtATime, row } from "../controls.js";
import { html, say, set } from "../dom.js";
import { browserMemory } from "../memory.js";
import { goesToServer } from "../transport.js";
import { attempt } from "../trouble.js";
import { COLOUR } from "../words.js";
import { tableView } from "./table.js";

/** This browser's secret. It is made here, so a seat is not lost with the answer that gave it. */
function ownToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = browserMemory.recall("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  browserMemory.remember("token", token);
  return token;
}

/**
 * The code in what was typed or pasted, which may be a link within a message.
 * @param {string} text
 */
function codeIn(text) {
  return readLink(text).query.code?.match(/^[\w-]+/)?.[0] ?? text;
}

/** @param {Context} context */
function withoutServer({ rules: { variant }, address }) {
  address.update({ variant });
  const here = html("a", { class: "button primary", href: linkTo("play", { variant, opponent: "person" }) }, "Play at one screen");
  return intro("Play with a friend", html("p", {}, "Playing from two devices needs a server, and this site has none. Two people can take turns here."), row(here));
}

/** @param {Context} context */
export async function friendView(context) {
  if (!goesToServer("tables")) return withoutServer(context);
  const { rules, address, signal } = context;
  const token = ownToken();
  const code = html("input", { class: "code", required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" });
  const problem = html("p", { id: "code-problem", class: "problem", role: "alert" });

  /** @returns {Promise<Table | null>} */
  function join() {
    code.value = codeIn(code.value);
    // A dot would be read as part of the route.
    const typed = encodeURIComponent(code.value.replaceAll(".", " ") || " ");
    return call(`tables/${typed}/join`, { body: {}, token, signal }).catch((error) => {
      if (!isRefusal(error, "not-found")) throw error;
      if (browserMemory.recall("table", "") === code.value) browserMemory.remember("table", null);
      say(problem, error.message);
      set(code, { "aria-invalid": "true", "aria-describedby": problem.id, autofocus: true }).focus();
      code.select();
      return null;
    });
  }

  code.value = address.query.code ?? "";
  const linked = code.value && (await join());
  if (linked) {
    browserMemory.remember("table", linked.code);
    return tableView(context, linked, token);
  }
  if (!code.value) address.update({ variant: rules.variant });

  /** Ends only once this view has been left, so that its buttons do nothing meanwhile. @param {Table | null} table */
  async function enter(table) {
    const link = table && linkTo("friend", { code: table.code });
    if (link === location.href) location.reload();
    else if (link) location.assign(link);
    if (link) await new Promise((left) => signal.addEventListener("abort", left));
  }
  const side = choice(Object.entries(COLOUR), "x");
  const open = oneAtATime(async () => enter(await call("tables", { body: { variant: rules.variant, side: side.value }, token, signal })));

  const form = html("form", { class: "row" }, field("Code", code), html("button", { class: "primary" }, "Join"));
  set(code, { placeholder: "····", paste: () => void setTimeout(() => (code.value = codeIn(code.value))) });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(async () => enter(await join()));
  });

  const last = browserMemory.recall("table", "");
  return intro(
    "Play with a friend",
    html("p", {}, "One of you opens a table and reads out its four characters. Nobody needs an account."),
    html(
      "div",
      { class: "pair" },
      card("Start", note(rules.title), row(field("You play", side), button("Open a table", open, { class: "primary" }))),
      card("Join", note("Type the code or paste the link. The first to join plays, and later visitors watch."), problem, form),
    ),
    last && note(html("a", { href: linkTo("friend", { code: last }) }, `Back to table ${last}`)),
  );
}

// The whole game on one page. The server writes it, just as it writes the file of `ponghauki atlas`.

/** @import { Atlas, Context } from "../types.js" */
import { linkTo } from "../address.js";
import { call, isRefusal } from "../api.js";
import { intro } from "../controls.js";
import { html, markup, set } from "../dom.js";

/**
 * An atlas whose positions are links into play.
 * @param {Atlas} atlas
 * @param {string} variant
 * @param {Element} [earlier]  Positions that have another value in this atlas are flagged.
 */
export function atlasElement(atlas, variant, earlier) {
  /** @param {Element} link */
  const facts = (link) => /** @type {[string, string]} */ (["data-position", "data-value"].map((name) => link.getAttribute(name)));
  const before = new Map([...(earlier?.querySelectorAll("[data-position]") ?? [])].map(facts));
  const element = markup(atlas.html);
  for (const link of element.querySelectorAll("[data-position]")) {
    const [position, value] = facts(link);
    link.setAttribute("href", linkTo("play", { variant, position }));
    link.classList.toggle("changed", (before.get(position) ?? value) !== value);
    // A link's name must hold its visible words, so the description goes to its picture.
    const picture = link.querySelector(":scope > svg");
    if (!picture) continue;
    set(picture, { role: "img", "aria-label": link.getAttribute("aria-label") ?? "", "aria-hidden": false });
    link.removeAttribute("aria-label");
  }
  return element;
}

/** @param {Context} context */
export async function atlasView({ rules: { variant, title }, address, signal }) {
  address.update({ variant });
  try {
    const atlas = atlasElement(await call("atlas", { body: { variant }, signal }), variant);
    const lead = html("p", {}, "The whole game, solved. Choose any board to play from it.");
    return html("div", {}, html("div", { class: "atlas-head" }, html("h1", {}, title), lead), atlas);
  } catch (error) {
    if (!isRefusal(error, "too-large")) throw error;
    return intro(`${title}: no atlas`, html("p", {}, error.message));
  }
}

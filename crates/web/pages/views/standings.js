// The standings of a tournament.

/** @import { Child } from "../dom.js" */
/** @import { Standing } from "../types.js" */
import { card, note } from "../controls.js";
import { html } from "../dom.js";

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
function grid(headings, rows) {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  const body = html("tbody");
  for (const cells of rows) body.append(html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
  return html("div", { class: "grid", role: "region", tabindex: 0, "aria-label": "Standings" }, html("table", {}, html("thead", {}, head), body));
}

/** @param {Standing[]} standings */
export function standingsCard(standings) {
  const rows = standings.map(({ name, wins, draws, losses, forfeits, chances, blunders, wins_missed }, index) => {
    const forfeited = Object.entries(forfeits).map(([reason, count]) => `${count} ${reason}`);
    const judged = chances === undefined ? ["", ""] : [`${blunders} of ${chances}`, wins_missed];
    return [index + 1, name, wins + draws / 2, wins, draws, losses, ...judged, forfeited.join(", ")].map(String);
  });
  return card(
    "Standings",
    grid(["#", "Player", "Points", "Won", "Drawn", "Lost", "Blunders", "Wins missed", "Forfeits"], rows),
    note("A blunder gives up a win or a draw. They are counted out of the moves on which one was possible."),
  );
}

// What the rules lead to: the start's value, the odds and the atlas. None outlives the rules that it is about.

/** @import { Atlas, Context, CountsJson, Odds, Rules } from "../types.js" */
import { call, isRefusal, newestOnly } from "../api.js";
import { card, choice, field, note, row } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { atlasElement } from "../views/atlas.js";
import { COLOUR, capital, counted, levelOptions } from "../words.js";

/** @param {CountsJson} counts */
function split({ win, draw, loss }) {
  const [won, drawn, lost] = [win, draw, loss].map((count) => count.toLocaleString("en"));
  return `${won} won, ${drawn} drawn and ${lost} lost`;
}

/** @param {Atlas} atlas */
function startFigure({ forecast, reachable, positions, never_capture: idle }) {
  const who = idle.length > 1 ? "Neither side can ever" : idle.map((side) => `${COLOUR[side]} can never`).join();
  return html(
    "div",
    {},
    html("p", { class: "figure" }, capital(forecast)),
    who && html("p", { class: "problem" }, `${who} capture: play reaches no position that allows it.`),
    reachable && html("p", {}, `Play can reach ${counted(reachable.total, "position")}: ${split(reachable)} for the side to move, with no draw rule.`),
    positions && note(`With every stone on the board, reachable or not, there are ${counted(positions.total, "position")}: ${split(positions)}.`),
  );
}

/** @param {Odds} odds */
function oddsFigure(odds) {
  const { mean_plies_decided: length, sample_games: games, percentages } = odds;
  const parts = /** @type {const} */ ([["x", "Red", "x_wins"], ["even", "Draw", "draws"], ["o", "Blue", "o_wins"]]);
  const bars = parts.map(([kind, , key]) => {
    const bar = html("span", { class: kind });
    bar.style.flexGrow = String(odds[key]);
    return bar;
  });
  const labels = parts.map(([, name, key]) => html("span", {}, `${name} `, html("b", {}, percentages[key])));
  const lasting = length === null ? "Nobody ever wins." : `A won game lasts ${length.toFixed(1)} moves on average.`;
  return html(
    "div",
    { class: "odds" },
    html("div", { class: "bar" }, ...bars),
    html("p", {}, ...labels),
    note(games === null ? lasting : `Estimated from ${counted(games, "game")}. ${length === null ? "Nobody won any." : lasting}`),
  );
}

/**
 * Dims `holders` while `load` runs, and if it fails empties them.
 * @param {[HTMLElement, ...HTMLElement[]]} holders  The first says why.
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<HTMLElement[]>} load  Gives what each is to hold.
 */
async function refresh(holders, signal, load) {
  for (const holder of holders) set(holder, { "aria-busy": "true" });
  /** @type {HTMLElement[]} */
  let contents = [];
  try {
    contents = await load(signal);
  } catch (error) {
    contents = [note(isRefusal(error, "too-large") ? error.message : "Not known: the request failed.")];
    if (!isRefusal(error, "too-large")) throw error;
  } finally {
    if (!signal.aborted) holders.forEach((holder, index) => set(fill(holder, contents[index]), { "aria-busy": false }));
  }
}

/** @param {Context} context */
export function figures({ about, rules: first, address, signal }) {
  const [value, odds, atlas] = [html("div", { role: "status" }), html("div"), html("div")];
  const [nextValues, nextOdds] = [newestOnly(signal), newestOnly(signal)];
  let { variant } = first;

  /** @type {(side: "x" | "o") => HTMLSelectElement} */
  const level = (side) =>
    choice(levelOptions(about), address.query[side] ?? "", (chosen) => {
      address.update({ [side]: chosen });
      return showOdds();
    });
  const [red, blue] = [level("x"), level("o")];

  const showOdds = () =>
    refresh([odds], nextOdds(), async (signal) => [
      oddsFigure(await call("odds", { body: { variant, x: red.value, o: blue.value }, signal })),
    ]);
  const showValues = () =>
    refresh([value, atlas], nextValues(), async (signal) => {
      /** @type {Atlas} */
      const solved = await call("atlas", { body: { variant }, signal });
      return [startFigure(solved), atlasElement(solved, variant, atlas)];
    });

  /** @param {Rules} rules */
  function show(rules) {
    variant = rules.variant;
    return Promise.all([showValues(), showOdds()]);
  }
  const cards = [card("With best play", value), card("The odds", odds, row(field("Red", red), field("Blue", blue)))];
  return { show, atlas, summary: html("div", { class: "pair" }, ...cards) };
}

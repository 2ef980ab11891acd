// The games of a tournament as a list to filter and to leaf through. The address holds the filter and the page.

/** @import { Address } from "../address.js" */
/** @import { RecordedGame, Tournament } from "../types.js" */
import { button, card, choice, field, note, row, toggle } from "../controls.js";
import { fill, html, say } from "../dom.js";
import { SIDES, counted } from "../words.js";

const GAMES_ON_A_PAGE = 20;
const SCORES = { p1win: "1–0", p2win: "0–1", draw: "½–½" };

/**
 * @param {RecordedGame} game
 * @param {Address["query"]} filter  Without a player, either side's loss or blunder counts.
 */
function passes(game, { player, lost, blunders }) {
  return SIDES.some(
    (side) => (!player || game[side] === player) && (!lost || game.lost[side]) && (!blunders || game.blunders_by?.[side]),
  );
}

/**
 * @param {RecordedGame} game
 * @param {() => unknown} onOpen
 */
function gameRow({ number, x, o, result, lost, ending, blunders_by: blunders }, onOpen) {
  /** @type {(side: "x" | "o", name: string) => HTMLElement} */
  const player = (side, name) =>
    html("span", { class: `entrant ${side}` }, name, Boolean(blunders?.[side]) && html("small", {}, ` ${counted(blunders?.[side] ?? 0, "blunder")}`));
  const sides = html("p", {}, player("x", x), html("b", {}, lost.x && lost.o ? "0–0" : SCORES[result]), player("o", o));
  return html("li", {}, button(`Game ${number}`, onOpen), sides, note(ending, !blunders && " Its moves are not judged."));
}

/**
 * @param {Tournament} tournament
 * @param {Address} address
 * @param {(index: number) => unknown} onOpen
 */
export function gamesCard({ games, standings }, address, onOpen) {
  let page = 1;

  /** @param {Address["query"]} changes */
  function show(changes) {
    const query = { ...address.query, ...changes };
    const kept = [...games.entries()].filter(([, game]) => passes(game, query));
    const pages = Math.max(1, Math.ceil(kept.length / GAMES_ON_A_PAGE));
    page = Math.min(Math.max(1, Math.floor(Number(query.page)) || 1), pages);
    address.update({ ...changes, page: page > 1 ? String(page) : undefined });
    const shown = kept.slice((page - 1) * GAMES_ON_A_PAGE, page * GAMES_ON_A_PAGE);
    fill(list, ...shown.map(([index, game]) => gameRow(game, () => onOpen(index))));
    say(place, `${counted(kept.length, "game")}, page ${page} of ${pages}`);
    say(whose, query.player ? `These are the losses and blunders of ${query.player}, not of its opponents.` : "");
    whose.hidden = !query.player || !(query.lost || query.blunders);
    unjudged.hidden = !query.blunders || count === 0;
    [previous.disabled, next.disabled] = [page === 1, page === pages];
  }

  const names = standings.map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  const player = choice([["", "Everybody"], ...names], address.query.player ?? "", (player) => show({ player, page: "1" }));
  /** @type {(label: string, key: string) => HTMLElement} */
  const only = (label, key) => toggle(label, Boolean(address.query[key]), (on) => show({ [key]: on ? "1" : "", page: "1" })).element;
  /** @type {(label: string, by: number) => HTMLButtonElement} */
  const turner = (label, by) => button(label, () => show({ page: String(page + by) }), { "data-repeats": true });
  const [previous, next, list, place, whose] = [turner("Previous", -1), turner("Next", 1), html("ol", { class: "games" }), note(), note()];
  const count = games.filter((game) => !game.blunders_by).length;
  const unjudged = note(`This leaves out ${counted(count, "game")} whose moves are not judged, which may hold blunders too.`);
  show({ player: player.value });
  const filters = row(field("Player", player), only("Only losses", "lost"), only("Only games with a blunder", "blunders"));
  return card("Games", filters, whose, unjudged, row(previous, next, place), list);
}

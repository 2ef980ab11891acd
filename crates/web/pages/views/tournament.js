// The records of a tournament: standings, a list of games, and each game move by move.

/** @import { Context, RecordedGame, Tournament } from "../types.js" */
import { fetchRules, newestOnly, upload } from "../api.js";
import { Replay } from "../board/replay.js";
import { Stage } from "../board/stage.js";
import { card, fileButton, intro, note, row } from "../controls.js";
import { fill, html, markup, say } from "../dom.js";
import { idOf, keepFile, keptFile } from "../files.js";
import { attempt } from "../trouble.js";
import { counted } from "../words.js";
import { gamesCard } from "./games.js";

/** Spares judging it again on coming back. @type {{id: string, tournament: Tournament} | undefined} */
let lastOpened;

/**
 * @param {RecordedGame} game
 * @param {string} variant
 * @param {Pick<Context, "address" | "signal">} context
 */
async function replayOf(game, variant, context) {
  const { number, x, o, position, moves, move_notes: notes, book_plies: book, ending: status, detail } = game;
  const rules = await fetchRules(variant, context.signal);
  const stage = new Stage(rules, html("h2", { tabindex: -1 }, `Game ${number}: ${x} against ${o}`));
  const replay = new Replay(stage, context);
  stage.name((side) => game[side]);
  await replay.review({ variant, position, moves: moves.split(" ").filter(Boolean) }, { status, notes, book });
  return stage.withCards(detail && card("What the referee saw", note(detail)), replay.element, note(rules.title));
}

/** @param {Context} context */
export async function tournamentView({ about, address, scroll, signal }) {
  const [results, viewer, state] = [html("div", { class: "panel" }), html("div"), html("p", { class: "file-state", "aria-live": "polite" })];
  const [nextFile, nextGame] = [newestOnly(signal), newestOnly(signal)];

  /**
   * @param {Tournament} tournament
   * @param {number} index
   */
  async function showGame({ games, variants }, index) {
    const [game, signal] = [games[index], nextGame()];
    try {
      fill(viewer, game && (await replayOf(game, variants[game.variant] ?? "", { address, signal })));
    } catch (error) {
      if (!signal.aborted) fill(viewer);
      throw error;
    }
  }

  /** @param {Tournament} tournament */
  function show(tournament) {
    const games = gamesCard(tournament, address, async (index) => {
      address.update({ game: String(index + 1), ply: undefined, why: undefined }, { keepOld: true });
      await showGame(tournament, index);
      viewer.querySelector("h2")?.focus({ preventScroll: true });
      viewer.scrollIntoView();
    });
    const unjudged = tournament.games.filter((game) => !game.blunders_by).length;
    const caveat = unjudged > 0 ? `; ${unjudged.toLocaleString("en")} too large to judge here` : "";
    say(state, `${address.query.file}: ${counted(tournament.games.length, "game")} of ${tournament.titles.join(", ")}${caveat}`);
    const warnings = tournament.warnings.map((text) => html("p", { class: "problem" }, text.replace(/\.?$/, ".")));
    fill(results, ...warnings, markup(tournament.standings_html), fill(viewer), games);
    return showGame(tournament, Number(address.query.game) - 1);
  }

  /**
   * If the file is refused, what was open stays open.
   * @param {File} file
   * @param {string} id
   */
  async function load(file, id) {
    const [signal, before] = [nextFile(), results.firstChild ? state.textContent : ""];
    say(state, `Reading and judging ${file.name}…`);
    results.hidden = true;
    try {
      lastOpened = { id, tournament: await upload("tournament", file, about.max_records_bytes, signal) };
      return lastOpened.tournament;
    } finally {
      if (!signal.aborted) [results.hidden, state.textContent] = [false, before];
    }
  }

  /** @param {File} file */
  async function open(file) {
    const tournament = await load(file, idOf(file));
    await keepFile(file);
    const cleared = Object.fromEntries(Object.keys(address.query).map((key) => [key, undefined]));
    address.update({ ...cleared, file: file.name, id: idOf(file) }, { keepOld: true });
    await show(tournament);
  }

  /** @param {DragEvent} event */
  const drop = (event) => {
    const file = event.dataTransfer?.files[0];
    event.preventDefault();
    if (file) attempt(() => open(file));
  };
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });

  address.update({});
  const { file: name, id } = address.query;
  if (id && lastOpened?.id === id) await show(lastOpened.tournament);
  else if (name && id) {
    const kept = await keptFile(name, id);
    const shown = kept && attempt(async () => show(await load(kept, id)));
    if (scroll) await shown;
    if (!kept) say(state, `This link is about a file named ${name}, which this browser does not have. Open it here.`);
  }

  const command = html("code", {}, "ponghauki match --out DIR");
  const lead = html("p", {}, "Open or drop the games.jsonl that ", command, " wrote. The solver judges the moves of any game that is small enough to solve here.");
  return html("div", { class: "tournament" }, intro("Tournaments", lead, row(fileButton("Open games.jsonl", ".jsonl,.json,.txt", open), state)), results);
}

// Play against a level, or two people at one screen.

/** @import { Query } from "../address.js" */
/** @import { About, Context, Game, Played, Side } from "../types.js" */
import { lastLink } from "../address.js";
import { call, newestOnly, pause } from "../api.js";
import { Replay } from "../board/replay.js";
import { REPLY_DELAY_MS, Stage, howToMove } from "../board/stage.js";
import { button, card, choice, field, note, row, rulesInWords, toggle } from "../controls.js";
import { html, say } from "../dom.js";
import { browserMemory } from "../memory.js";
import { attempt } from "../trouble.js";
import { COLOUR, levelOptions, other } from "../words.js";

const PERSON = "person";
const PROGRAM = "program";

/** @typedef {{opponent: string, side: Side}} Seats */

/** @returns {Seats & {hints: boolean}} */
function preferences() {
  return { opponent: "", side: "x", hints: false, ...browserMemory.recall("settings", {}) };
}

/** With its players, as its address names them. @returns {(Game & Partial<Seats>) | null} */
function savedGame() {
  return browserMemory.recall("game", null);
}

/**
 * For a visit that asks for nothing: the game that was last played in this browser, or else the rules
 * last looked at, unless the server has been started on another game since.
 * @param {About} about
 * @returns {Query}
 */
export function lastGame({ rules: home }) {
  const rules = browserMemory.recall("rules", { home: "", variant: "" });
  if (rules.home !== home.variant) return {};
  const game = savedGame();
  if (!game?.moves?.length && !game?.position) return { variant: rules.variant };
  return { side: preferences().side, ...game, moves: game.moves.join(" ") };
}

/** @param {Context} context */
export async function playView(context) {
  const { about, rules, address, signal } = context;
  const { position, moves = "", opponent, side, next_opponent: nextOpponent, next_side: nextSide } = address.query;
  /** @type {Game} */
  let game = { variant: rules.variant, position, moves: moves.split(/[\s,]+/).filter(Boolean) };
  /** @type {Played} */
  let now = await call("game", { body: game, signal });

  const choices = new Map([...levelOptions(about), [PERSON, "A person here"]]);
  if (about.program) choices.set(PROGRAM, about.program);
  /** @type {(opponent: string | undefined, side: string | undefined, otherwise: Seats) => Seats} */
  const seatsOf = (opponent, side, otherwise) => ({
    opponent: [opponent, otherwise.opponent].find((it) => choices.has(it ?? "")) ?? (about.program ? PROGRAM : about.first_level),
    side: side === "x" || side === "o" ? side : otherwise.side,
  });
  /** Who plays this game. */
  let seats = seatsOf(opponent, side, position ? { ...preferences(), side: now.frame.turn } : preferences());
  /** Who is to play the next. */
  let wanted = seatsOf(nextOpponent, nextSide, seats);
  let { hints: wantsHints } = preferences();
  /** The game that has been asked for, until the server has answered. @type {Game | null} */
  let pending = null;
  /** Only a game that somebody has played in takes the place of the one that is saved. */
  let isWorthSaving = savedGame()?.variant === game.variant && savedGame()?.moves?.join() === game.moves.join();
  let hasReplyFailed = false;

  const stage = new Stage(rules);
  const [replay, nextChange, nextReply] = [new Replay(stage, context), newestOnly(signal), newestOnly(signal)];

  /** @param {Side} side */
  const isHuman = (side) => seats.opponent === PERSON || side === seats.side;

  /** The moves before the last one that a person made, if there is one. Presses that are on their way count. */
  function undone() {
    const { moves } = pending ?? game;
    const lastMover = (moves.length - game.moves.length) % 2 === 0 ? other(now.frame.turn) : now.frame.turn;
    const back = isHuman(lastMover) ? 1 : 2;
    return moves.length >= back ? moves.slice(0, -back) : null;
  }

  function statusText() {
    const { turn, outcome } = now.frame;
    if (outcome || seats.opponent === PERSON) return undefined;
    return isHuman(turn) ? "Your move." : hasReplyFailed ? "The engine's move did not arrive." : `${COLOUR[turn]} is thinking…`;
  }

  function show() {
    const { frame, proven } = now;
    const isAsked = !pending && !frame.outcome && isHuman(frame.turn);
    const isLater = wanted.opponent !== seats.opponent || wanted.side !== seats.side;
    const players = { ...seats, next_opponent: isLater ? wanted.opponent : undefined, next_side: isLater ? wanted.side : undefined };
    address.update({ ...game, moves: now.moves.join(" "), ...players });
    address.note({ isOver: frame.outcome !== null });
    if (isWorthSaving) browserMemory.remember("game", { ...game, ...players });
    stage.name((side) => (seats.opponent === PERSON ? "" : isHuman(side) ? "You" : (choices.get(seats.opponent) ?? "")));
    if (!replay.isOpen) {
      const unproven = wantsHints && rules.solvable && !proven && "No hints here: too many ways lead round a repetition.";
      stage.show(frame, {
        hints: wantsHints && proven,
        status: statusText(),
        caption: isAsked && (unproven || (undone() === null && howToMove(frame))),
        onMove: isAsked ? ({ move }) => attempt(() => change({ moves: [...now.moves, move] })) : undefined,
      });
    }
    undo.disabled = undone() === null;
    newGame.classList.toggle("primary", frame.outcome !== null);
    askAgain.hidden = !hasReplyFailed;
    hints.element.hidden = hasReplyFailed || frame.outcome !== null || !rules.solvable;
    sides.disabled = wanted.opponent === PERSON;
    const level = about.level_notes[wanted.opponent] ?? (wanted.opponent === PERSON ? "Two people take turns at this screen." : "A program that this server runs.");
    say(levelNote, isLater ? `${level} This applies from the next game.` : level);
  }

  /**
   * @param {Game} asked
   * @param {Played} played
   */
  function accept(asked, played) {
    [game, now] = [{ ...asked, moves: played.moves }, played];
    replay.list(now.moves);
  }

  /**
   * Shows the game after a change. If the server does not take it, the game stays as it was.
   * @param {Partial<Game>} changes
   */
  async function change(changes) {
    const [signal, changed] = [nextChange(), { ...(pending ?? game), ...changes }];
    const isNew = "position" in changes;
    // The engine's reply is to a game that is no more.
    nextReply();
    pending = changed;
    stage.freeze();
    undo.disabled = undone() === null;
    try {
      /** @type {Played} */
      const played = await call("game", { body: changed, signal });
      // Back leads to the game that was left.
      if (isNew) address.update({ position: undefined, moves: undefined, ply: undefined, why: undefined }, { keepOld: true });
      if (isNew) seats = wanted;
      [pending, isWorthSaving] = [null, true];
      browserMemory.remember("settings", { ...wanted, hints: wantsHints });
      accept(changed, played);
    } catch (error) {
      signal.throwIfAborted();
      [pending, hasReplyFailed] = [null, !now.frame.outcome && !isHuman(now.frame.turn)];
      show();
      throw error;
    }
    attempt(respond);
  }

  /**
   * @param {Game} asked
   * @param {AbortSignal} signal
   * @returns {Promise<Played>}
   */
  async function reply(asked, signal) {
    if (seats.opponent !== PROGRAM) return call("game", { body: { ...asked, level: seats.opponent }, signal });
    /** @type {{move: string}} */
    const { move } = await call("program", { body: asked, signal });
    return call("game", { body: { ...asked, moves: [...asked.moves, move] }, signal });
  }

  /** Shows the game, and fetches the engine's reply or the review where one is due. */
  async function respond() {
    const signal = nextReply();
    hasReplyFailed = false;
    show();
    if (pending) return;
    if (!now.frame.outcome && !isHuman(now.frame.turn)) {
      const asked = game;
      const [played] = await Promise.all([reply(asked, signal), pause(REPLY_DELAY_MS)]).catch((error) => {
        signal.throwIfAborted();
        hasReplyFailed = true;
        show();
        throw error;
      });
      signal.throwIfAborted();
      accept(asked, played);
      show();
    }
    if (now.frame.outcome && !replay.isOpen) await replay.review(game);
  }

  /** They apply at once to a game that is going on. @param {Partial<Seats>} changes */
  function prefer(changes) {
    wanted = { ...wanted, ...changes };
    if (!now.frame.outcome) seats = { ...seats, ...changes };
    browserMemory.remember("settings", { ...wanted, hints: wantsHints });
    return respond();
  }

  /** @param {boolean} hints */
  function offerHints(hints) {
    browserMemory.remember("settings", { ...preferences(), hints: (wantsHints = hints) });
    show();
  }

  const newGame = button("New game", () => change({ position: undefined, moves: [] }));
  const undo = button("Undo", () => change({ moves: undone() ?? game.moves }), { "data-repeats": true });
  const askAgain = button("Ask again", respond, { class: "primary" });
  const hints = toggle("Hints", wantsHints, offerHints);
  const opponents = choice([...choices], wanted.opponent, (opponent) => prefer({ opponent }));
  const sides = choice(Object.entries(COLOUR), wanted.side, (side) => prefer({ side: /** @type {Side} */ (side) }));
  const levelNote = note();
  const otherNames = rules.other_names.length > 0 && note(`Also called ${rules.other_names.join(", ")}.`);
  const lesson = rules.solvable
    ? rules.studied && note("New to it? ", html("a", { href: lastLink("learn", rules.variant) }, "Learn the trap in a short lesson"), ".")
    : note("This board is too large to solve here, so there are no hints and the engine searches.");

  stage.actions.append(newGame, undo, askAgain, hints.element);
  replay.list(now.moves);
  attempt(respond);
  return stage.withCards(
    card("", rulesInWords(rules), lesson),
    card("", row(field("Opponent", opponents), field("You play", sides)), levelNote),
    replay.element,
    rules.origin && card("Where it comes from", note(rules.origin), otherNames),
  );
}

// The list of moves, which after a game becomes its review. The address holds the place in it.

/** @import { Context, Explanation, Frame, Game, Judgement, Review } from "../types.js" */
/** @import { Stage } from "./stage.js" */
import { lastLink } from "../address.js";
import { call, newestOnly } from "../api.js";
import { button, card } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { attempt } from "../trouble.js";
import { COLOUR, other, sentence } from "../words.js";
import { blunderMarks, explanationCaption, verdict } from "./explanation.js";
import { marksOf } from "./marks.js";

/** The buttons' signs and names, their keys, and how far they go. */
const STEPS = /** @type {const} */ ([
  ["«", "First position", "Home", -Infinity],
  ["‹", "Previous move", "ArrowLeft", -1],
  ["›", "Next move", "ArrowRight", 1],
  ["»", "Last position", "End", Infinity],
]);

/**
 * @typedef {object} Ending  What the moves alone do not say of a game.
 * @property {Frame} [frame]  Its last frame.
 * @property {string} [status]  How it ended.
 * @property {string[]} [notes]  How each move was found.
 * @property {number} [book]  How many moves came from an opening book.
 */

/**
 * For a game without a blunder: that its loser never had a chance, if so.
 * @param {Frame[]} frames
 * @param {Judgement | undefined} first  Of the first move that a player chose.
 * @param {number} book
 */
function forcedLoss(frames, first, book) {
  const [winner, turn] = [frames.at(-1)?.outcome?.winner, frames[book]?.turn];
  if (!winner || first?.played.value !== (winner === turn ? "win" : "loss")) return "";
  return ` ${COLOUR[other(winner)]}'s loss was forced: the game was lost ${book > 0 ? "when the book ended" : "from the start"}.`;
}

export class Replay {
  #list = html("ol", { class: "moves", tabindex: 0, "aria-label": "Moves" });
  element = set(card("Moves", this.#list), { hidden: true });
  /** Whether the review has the stage. */
  isOpen = false;
  #hasListed = false;
  #stage;
  #address;
  #nextReview;

  /**
   * @param {Stage} stage
   * @param {Pick<Context, "address" | "signal">} context
   */
  constructor(stage, { address, signal }) {
    this.#stage = stage;
    this.#address = address;
    this.#nextReview = newestOnly(signal);
  }

  /**
   * Ends any review.
   * @param {string[]} moves
   */
  list(moves) {
    this.#nextReview();
    // The place in the address is one in the game that the view opened on.
    if (this.#hasListed) this.#address.update({ ply: undefined, why: undefined });
    this.#hasListed = true;
    this.#setOpen(false);
    this.#fill(moves.map((move) => html("span", {}, move)));
    this.#reveal(moves.length);
  }

  /**
   * @param {Game} game
   * @param {Ending} ending
   */
  async review(game, { frame: lastFrame, status, notes = [], book = 0 } = {}) {
    const [stage, address, signal] = [this.#stage, this.#address, this.#nextReview()];
    /** @type {Review} */
    const { frames, judgements } = await call("review", { body: game, signal });
    if (lastFrame) frames[game.moves.length] = lastFrame;
    const moves = frames.slice(1).map((frame, index) => {
      const judgement = index >= book && judgements?.[index]?.proven ? judgements[index] : undefined;
      const { did, better } = index < book ? { did: "came from the book", better: "" } : verdict(judgement);
      const text = `Move ${index + 1}, ${COLOUR[other(frame.turn)]}'s ${frame.last?.move}, ${did}`;
      return { ply: index + 1, move: frame.last?.move, sign: judgement?.blunder ? (judgement.loses ? "??" : "?") : "", text, better };
    });
    const turning = moves.findLast(({ sign }) => sign === "??") ?? moves.findLast(({ sign }) => sign);
    const isJudged = judgements?.every(({ proven }) => proven);
    const flawless = isJudged ? `No move gave up a win or a draw.${forcedLoss(frames, judgements?.[book], book)}` : "This game is too large to judge in full here.";
    const nextScene = newestOnly(signal);
    let shown = moves.length;

    /** @type {(ply: number, current: number, why?: string) => void} */
    const arrive = (ply, current, why) => {
      shown = ply;
      address.update({ ply: ply < moves.length ? String(ply) : undefined, why });
      buttons.forEach((node, index) => set(node, { "aria-current": index + 1 === current && "step" }));
      this.#reveal(current);
    };

    /** @param {number} wanted */
    const go = (wanted) => {
      nextScene();
      const ply = Math.max(0, Math.min(wanted, moves.length));
      const [frame, move] = [/** @type {Frame} */ (frames[ply]), moves[ply - 1]];
      const marks = marksOf(frame, move?.sign ? "blunder" : "last");
      if (ply === moves.length) stage.show(frame, { marks, status, caption: turning ? `${turning.text}: ${turning.better}` : flawless });
      else stage.show(frame, { marks, status: move ? `${move.text}.` : "The start.", caption: [move?.better, notes[ply - 1] && sentence(notes[ply - 1] ?? "")].filter(Boolean).join(" ") });
      arrive(ply, ply);
    };

    /** Goes to the position before a blunder. @param {(typeof moves)[number]} blunder */
    const explain = async ({ ply, text }) => {
      /** @type {Explanation} */
      const explanation = await call("explain", { body: { ...game, moves: game.moves.slice(0, ply) }, signal: nextScene() });
      const lesson = html("p", {}, html("a", { href: lastLink("learn", game.variant) }, "Practise in a short lesson"));
      const caption = explanationCaption(explanation, stage.rules.drawing, lesson);
      stage.show(/** @type {Frame} */ (frames[ply - 1]), { marks: blunderMarks(explanation), status: `${text}.`, caption });
      arrive(ply - 1, ply, "1");
    };

    /** @param {(typeof moves)[number]} move */
    const visit = (move) => {
      stage.reveal();
      return move.sign ? explain(move) : go(move.ply);
    };
    const buttons = moves.map((it) => button(`${it.move}${it.sign}`, () => visit(it), { class: it.sign && "blunder", title: [it.text, notes[it.ply - 1]].filter(Boolean).join("; ") }));
    /** The blunder on the board, or else the one that decided the game. */
    const meant = () => moves.find(({ ply, sign }) => sign && ply === shown + Number(address.query.why ?? 0)) ?? turning;
    const showMe = turning && button("Show me", () => explain(meant() ?? turning), { class: "show-me" });
    this.#offerSteps((by) => go(shown + by), showMe, signal);
    this.#setOpen(true);
    this.#fill(buttons);

    const { ply, why } = address.query;
    go(/^\d+$/.test(ply ?? "") ? Number(ply) : Infinity);
    const next = moves[shown];
    if (why && next?.sign) await explain(next);
  }

  /**
   * Puts the review's buttons by the board and takes its keys, until `signal` aborts.
   * @param {(by: number) => void} step
   * @param {HTMLElement | undefined} showMe
   * @param {AbortSignal} signal
   */
  #offerSteps(step, showMe, signal) {
    const buttons = STEPS.map(([sign, name, , by]) => button(sign, () => step(by), { "aria-label": name, "data-repeats": true }));
    const stepper = html("div", { class: "stepper" }, ...buttons);
    this.#stage.actions.prepend(stepper);
    if (showMe) this.#stage.statusLine.append(showMe);
    signal.addEventListener("abort", () => [stepper, showMe].forEach((node) => node?.remove()));
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const by = STEPS.find(([, , key]) => key === event.key)?.[3];
      const hasOwnKeys = event.target instanceof Element && event.target.closest("input, select, [role=region]");
      if (!by || hasOwnKeys || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      attempt(() => step(by));
    };
    addEventListener("keydown", onKey, { capture: true, signal });
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.isOpen = this.#stage.element.classList.toggle("reviewing", isOpen);
  }

  /** @param {HTMLElement[]} entries */
  #fill(entries) {
    fill(this.#list, ...entries.map((entry) => html("li", {}, entry)));
    this.element.hidden = entries.length === 0;
  }

  /**
   * Scrolls the list, and never the page, to a move. The list may get its size only in the next frame.
   * @param {number} ply
   */
  #reveal(ply) {
    requestAnimationFrame(() => {
      const entry = /** @type {HTMLElement | undefined} */ (this.#list.children[Math.max(0, ply - 1)]);
      if (entry) this.#list.scrollTop = entry.offsetTop + (entry.offsetHeight - this.#list.clientHeight) / 2;
    });
  }
}

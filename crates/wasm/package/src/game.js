/** @import { Frame, Side } from "../../../web/pages/types.js" */
/** @import { Variant, VariantSource } from "./variant.js" */
import { Refusal } from "../../engine.js";
import { call } from "./call.js";
import { toVariant } from "./variant.js";

/**
 * How a game ended.
 * @typedef {object} Outcome
 * @property {Side | null} winner  Null for a draw.
 * @property {string} reason  `blocked`, `line`, `goal`, `captured`, `max-plies` or `repetition`.
 */

/** The text is no legal move here. */
export class IllegalMoveError extends Error {
  name = "IllegalMoveError";
  kind = "bad-input";
}

/** A game under all its rules, the draw rules included. Moves are text, such as `"a3b2"`. */
export class Game {
  #variant;
  #start;
  /** @type {string[]} */
  #moves;
  /** @type {Frame} */
  #frame;

  /**
   * @param {VariantSource} [variant]
   * @param {string} [position]  Where it begins, unless at the start.
   * @param {string[]} [moves]  Those played since.
   */
  constructor(variant, position, moves) {
    this.#variant = toVariant(variant);
    [this.#moves, this.#frame] = call("package/frame", { variant: this.#variant, position });
    this.#start = this.fen();
    if (moves) this.#play(moves);
  }

  /** @param {string[]} moves  From the first position. */
  #play(moves) {
    if (!Array.isArray(moves) || moves.some((move) => typeof move !== "string")) throw new TypeError('a move is text such as "a3b2", and several are an array');
    try {
      [this.#moves, this.#frame] = call("package/frame", { ...this.toJSON(), moves });
    } catch (error) {
      throw error instanceof Refusal && error.kind === "bad-input" ? new IllegalMoveError(error.message) : error;
    }
  }

  /**
   * Its rules.
   * @returns {Variant}
   */
  get variant() {
    return this.#variant;
  }

  /** The side to move. */
  get turn() {
    return this.#frame.turn;
  }

  /** `x`, `o` or `.` for each point, in the order of `Variant.points`. */
  get board() {
    return this.fen().slice(0, this.fen().indexOf(" "));
  }

  /** The legal moves: none once the game is over. */
  get legalMoves() {
    return this.#frame.legal.map(({ move }) => move);
  }

  /** The moves so far. */
  get moveStack() {
    return [...this.#moves];
  }

  /** What a GUI shows of this moment, such as the points to press for each legal move and the stones that it takes. */
  get frame() {
    return structuredClone(this.#frame);
  }

  /**
   * The stones that a side has yet to place.
   * @param {Side} side
   */
  hand(side) {
    if (side !== "x" && side !== "o") throw new TypeError(`${JSON.stringify(side)} is no side; use "x" or "o"`);
    return this.#frame.hand[side];
  }

  /** The position as text, such as `xx.oo x 0`. */
  fen() {
    return this.#frame.position;
  }

  /**
   * Plays a move. An illegal one throws `IllegalMoveError`, and changes nothing.
   * @param {string} move
   */
  push(move) {
    this.#play([...this.#moves, move]);
  }

  /** Takes back the last move, and returns it. */
  pop() {
    const last = this.#moves.at(-1);
    if (last === undefined) throw new RangeError("no move has been played");
    this.#play(this.#moves.slice(0, -1));
    return last;
  }

  /** Takes back all moves. */
  reset() {
    this.#play([]);
  }

  /** The same game with its history, to play on apart from this one. */
  copy() {
    return new Game(this.#variant, this.#start, this.#moves);
  }

  /**
   * How the game ended, or null while it goes on.
   * @returns {Outcome | null}
   */
  outcome() {
    const { outcome } = this.#frame;
    return outcome && { winner: outcome.winner, reason: outcome.reason };
  }

  /** Whether it has an outcome. */
  isGameOver() {
    return this.#frame.outcome !== null;
  }

  /**
   * The board as one self-contained SVG.
   * @returns {string}
   */
  svg() {
    return call("package/svg", this.toJSON());
  }

  /** The arguments that make this game again, as plain data to store or to post to a worker. */
  toJSON() {
    return { variant: this.#variant.toJSON(), position: this.#start, moves: this.moveStack };
  }
}

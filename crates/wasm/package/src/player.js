/** @import { Game } from "./game.js" */
/** @import { Table } from "./table.js" */
import { call, offered } from "./call.js";

/** The names of the levels, the weakest first. */
export function levels() {
  return [...offered().levels];
}

/** A level of the engine. `perfect` and `trapper` use `table`, or solve a game that fits in 128 MiB, or else search. */
export class Player {
  /** @type {string} */
  #level;
  /** That of the next move. */
  #seed;
  #table;

  /**
   * @param {string} [level]  By default the strongest.
   * @param {{seed?: number, table?: Table}} [options]  The same seed gives the same play.
   */
  constructor(level, options = {}) {
    this.#level = call("package/level", { ...options, level });
    this.#seed = options.seed;
    this.#table = options.table;
  }

  /** Its level. */
  get level() {
    return this.#level;
  }

  /**
   * A move. The first limit that is met ends a search; with none, that is ten million positions.
   * @param {Game} game
   * @param {{seconds?: number, depth?: number, nodes?: number}} [limits]
   * @returns {string}
   */
  choose(game, limits = {}) {
    const move = call("package/choose", { ...limits, player: this.#settings(), game });
    // A linear congruential step, which visits every seed of 32 bits before it repeats.
    if (typeof this.#seed === "number") this.#seed = (Math.imul(this.#seed, 1_664_525) + 1_013_904_223) >>> 0;
    return move;
  }

  /**
   * The chance of each legal move under `choose` with no limit.
   * @param {Game} game
   * @returns {Map<string, number>}
   */
  policy(game) {
    return new Map(call("package/policy", { player: this.#settings(), game }));
  }

  #settings() {
    return { level: this.#level, seed: this.#seed, table: this.#table };
  }
}

/** @import { Atlas, CountsJson } from "../../../web/pages/types.js" */
/** @import { Game } from "./game.js" */
/** @import { Variant, VariantSource } from "./variant.js" */
import { call } from "./call.js";
import { toVariant } from "./variant.js";

/**
 * The result of best play for one side.
 * @typedef {object} Value
 * @property {"win" | "draw" | "loss"} result
 * @property {number | null} plies  To the end, or null for a draw.
 * @property {boolean} proven  False where the way around a repetition was too long to work out: a win may then be longer, or a draw.
 */

/** The value of every position of a variant. */
export class Table {
  #variant;
  #memory;
  /** @type {CountsJson | null} */
  #counts;

  /**
   * Solves the game, or throws if that could take more than `memory` bytes: by default 1 GiB.
   * @param {VariantSource} [variant]
   * @param {{memory?: number, onProgress?: (share: number) => void}} [options]
   */
  constructor(variant, { onProgress, ...options } = {}) {
    this.#variant = toVariant(variant);
    this.#memory = options.memory;
    this.#counts = call("package/counts", { ...options, variant: this.#variant }, onProgress);
  }

  /**
   * Its rules.
   * @returns {Variant}
   */
  get variant() {
    return this.#variant;
  }

  /**
   * Over all arrangements with every stone on the board. Null where the table holds only what play can reach.
   * @returns {CountsJson | null}
   */
  get counts() {
    return structuredClone(this.#counts);
  }

  /**
   * The start's value and the counts of what play can reach, as `ponghauki solve --json` has them.
   * @returns {Pick<Atlas, "start" | "endless_start" | "reachable" | "positions">}
   */
  summary() {
    return call("package/summary", this.toJSON());
  }

  /**
   * The value for the side to move, under the draw rules and with the game's history.
   * @param {Game} game
   * @returns {Value}
   */
  value(game) {
    return call("package/values", { table: this, game })[0];
  }

  /**
   * Each legal move with its value as its player sees it, the best first.
   * @param {Game} game
   * @returns {Map<string, Value>}
   */
  moveValues(game) {
    return new Map(call("package/values", { table: this, game })[1]);
  }

  /** What makes this table again. It holds no values. */
  toJSON() {
    return { variant: this.#variant.toJSON(), memory: this.#memory };
  }
}

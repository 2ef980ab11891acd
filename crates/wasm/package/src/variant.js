/** @import { Drawing } from "../../../web/pages/types.js" */
import { call, offered } from "./call.js";

/** @typedef {Variant | string | object} VariantSource  A built-in game's name, or a variant file as an object or as text. */
/** @typedef {Record<string, boolean | number | string | string[] | undefined>} Edits  Rule flags, such as `{join: "a3-c3", mayPass: true}`. A list repeats one. */

/** The names of the built-in games. */
export function variants() {
  return offered().menu.flatMap(({ games }) => games.map(({ name }) => name));
}

/** A set of rules. It never changes. */
export class Variant {
  /** @type {{variant: string, name: string, points: [string, [number, number]][], file: object}} */
  #rules;

  /**
   * @param {VariantSource} [source]
   * @param {Edits} [edits]
   */
  constructor(source = "classic", edits = {}) {
    const keywords = Object.fromEntries(Object.entries(edits).map(([key, value]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value]));
    this.#rules = call("package/variant", { variant: source, keywords });
  }

  /**
   * These rules with further edits.
   * @param {Edits} edits
   */
  edit(edits) {
    return new Variant(this, edits);
  }

  /** Its name, with any edits after it. */
  get name() {
    return this.#rules.name;
  }

  /**
   * Each point's name and place, with y pointing up, in the order of a position.
   * @returns {Map<string, [number, number]>}
   */
  get points() {
    return new Map(structuredClone(this.#rules.points));
  }

  /**
   * The points, lines and arrows, fitted to a square of 100 by 100 with y pointing down.
   * @returns {Drawing}
   */
  get drawing() {
    return call("rules", { variant: this }).drawing;
  }

  /**
   * The variant file, to change and give to `Variant`.
   * @returns {Record<string, any>}
   */
  toDict() {
    return structuredClone(this.#rules.file);
  }

  /** The shortest text that `Variant` reads these rules from. */
  toJSON() {
    return this.#rules.variant;
  }
}

/** @param {VariantSource | undefined} source */
export function toVariant(source) {
  return source instanceof Variant ? source : new Variant(source);
}

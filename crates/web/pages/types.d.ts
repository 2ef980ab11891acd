// The types that the Rust of the API does not declare: the drawing, the variant file, and the pages' own.

import type { Address } from "./address.js";
import type { About, Pair, Rules } from "./answers.js";

export type * from "./answers.js";

export type Side = "x" | "o";

export interface At {
  x: number;
  y: number;
}

export interface Spot extends At {
  name: string;
}

export interface Drawing {
  radius: number;
  points: Spot[];
  edges: { ends: [string, string]; path: string }[];
  arrows: { ends: [string, string]; path: string; side: Side | null; jump: boolean }[];
  heads: { side: Side | null; path: string }[];
  goals: { side: Side; point: string }[];
  decor: string;
}

/** The keys of a variant file that the rule lab edits. */
export interface Draft {
  points: (string | { name: string; at: number[] })[];
  edges: string[][];
  start: Pair<string[]> & { turn?: string };
  lines: string[][];
  mills: string[][];
  guarded: string[];
  banned_first_moves: string[];
  arrows: Pair<string[][]>;
  goals: Pair<string[][]>;
  jumps: string[][];
  jumping: Partial<Pair<string>>;
}

export interface Game {
  variant: string;
  position?: string;
  moves: string[];
}

/** What a view of the page is given. */
export interface Context {
  about: About;
  /** The game that is being played and studied. */
  rules: Rules;
  /** Makes other rules the current ones, without leaving the view. */
  adopt(rules: Rules): void;
  /** The state of the view. */
  address: Address;
  /** Where the page will be scrolled to. Unless that is 0, the view must come with its whole length. */
  scroll: number;
  /** Aborted when the visitor leaves the view. */
  signal: AbortSignal;
}

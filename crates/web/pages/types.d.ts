// What the server sends. docs/http-api.md explains each field.

import type { Address } from "./address.js";

export type Side = "x" | "o";
export type Pair<T> = Record<Side, T>;

export interface Worth {
  value: "win" | "draw" | "loss";
  plies: number | null;
}

export interface Step extends Partial<Worth> {
  move: string;
  from: string | null;
  to: string | null;
  captured?: string;
  label?: string;
}

export interface Outcome {
  winner: Side | null;
  reason: string;
  side: Side | null;
}

export interface Frame {
  position: string;
  turn: Side;
  plies: number;
  occurrences: number;
  hand: Pair<number>;
  lost: Pair<number>;
  last: Step | null;
  legal: Step[];
  outcome: Outcome | null;
  ending: string | null;
  deciding: string[];
}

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
  hand: Pair<number>;
  lines: string[][];
  guarded: string[];
  banned_first_moves: string[];
  arrows: Pair<string[][]>;
  goals: Pair<string[][]>;
  jumps: string[][];
  jumping: Partial<Pair<string>>;
  fewest: Pair<number>;
  blocked: string;
  may_pass: boolean;
}

export interface Rules {
  variant: string;
  name: string;
  title: string;
  origin: string | null;
  other_names: string[];
  summary: string[];
  drawing: Drawing;
  start: Frame;
  misere: boolean;
  max_plies: number | null;
  repetitions: number | null;
  can_pass: boolean;
  solvable: boolean;
  file: string;
}

export interface About {
  rules: Rules;
  menu: { group: string; games: { name: string; title: string }[] }[];
  levels: string[];
  level_notes: Record<string, string | undefined>;
  first_level: string;
  private: boolean;
  outward_urls: string[];
  max_body_bytes: number;
  max_records_bytes: number;
}

export interface QrCode {
  size: number;
  path: string;
}

export interface Game {
  variant: string;
  position?: string;
  moves: string[];
}

export interface Played {
  moves: string[];
  frame: Frame;
  proven: boolean;
}

export interface Judgement {
  played: Worth;
  best: Step & Worth;
  blunder: boolean;
  loses: boolean;
  proven: boolean;
}

export interface Review {
  frames: Frame[];
  judgements: Judgement[] | null;
}

export interface Explanation {
  after: Frame;
  judgement: Judgement | null;
  line: Step[];
  end: Frame | null;
  forced_win: string | null;
  shape: string | null;
  rule: string | null;
}

export interface Lesson {
  exercises: { task: "avoid" | "spring"; frame: Frame }[];
  rule: string | null;
}

export interface Seat {
  taken: boolean;
  online: boolean;
  wants_rematch: boolean;
  wins: number;
}

export interface Table {
  moves: string[];
  frame: Frame;
  code: string;
  variant: string;
  game: number;
  seats: Pair<Seat>;
  you: Side | null;
}

export interface Atlas {
  forecast: string;
  positions: Record<"total" | Worth["value"], number>;
  html: string;
}

export interface Odds {
  x_wins: number;
  o_wins: number;
  draws: number;
  mean_plies_decided: number | null;
  sample_games: number | null;
  percentages: Record<"x_wins" | "o_wins" | "draws", string>;
}

export interface RecordedGame {
  number: number;
  x: string;
  o: string;
  variant: number;
  position: string;
  moves: string;
  book_plies: number;
  result: "p1win" | "p2win" | "draw";
  ending: string;
  detail: string;
  blunders_by: Pair<number> | null;
}

export interface Tournament {
  variants: string[];
  titles: string[];
  standings: { name: string }[];
  standings_html: string;
  games: RecordedGame[];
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
  /** Aborted when the visitor leaves the view. */
  signal: AbortSignal;
}

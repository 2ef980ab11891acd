// `cargo test -p ponghauki-web` writes this file.

import type { Drawing, Side } from "./types.js";

export type Offer = { version: string, rules: Rules, menu: Array<Group>, levels: Array<string>, level_notes: { [key in string]: string }, default_level: string, first_level: string, };

export type Group = { group: string, games: Array<Listed>, };

export type Listed = { name: string, title: string, };

export type QrCode = { size: number, path: string, };

export type Pair<T> = { x: T, o: T, };

export type Frame = { position: string, turn: Side, plies: number, occurrences: number, hand: Pair<number>, lost: Pair<number>, last: Step | null, legal: Array<Step>, outcome: Outcome | null, ending: string | null, 
/**
 * The trapped stones, or the line or goal that is held.
 */
deciding: Array<string>, };

export type Outcome = { result: string, winner: Side | null, reason: string, 
/**
 * The side that has a line or a goal, is blocked, has too few stones or has resigned.
 */
side: string | null, };

export type Judgement = { played: ValueJson, best: Step, blunder: boolean, loses: boolean, proven: boolean, };

export type Played = { moves: Array<string>, frame: Frame, proven: boolean, };

export type Review = { frames: Array<Frame>, judgements: Array<Judgement> | null, };

export type Task = "avoid" | "spring";

export type Rules = { variant: string, name: string, title: string, origin: string | null, roles: string | null, other_names: Array<string>, summary: [string, string, string], drawing: Drawing, start: Frame, misere: boolean, max_plies: number | null, repetitions: number | null, switches: Array<Control>, can_pass: boolean, solvable: boolean, studied: boolean, placed: boolean, file: string, };

export type Control = { key: string, label: string, help: string, words: Array<string> | null, by_side: boolean, applies: boolean, value: Pair<string>, };

export type Way = { touches: Array<string>, taken: Array<string>, };

export type Atlas = { forecast: string, 
/**
 * The sides that have a rule by which to take stones, and can never come to use it.
 */
never_capture: Side[], html: string, start: ValueJson, endless_start: ValueJson, 
/**
 * What play can reach, if that was counted.
 */
reachable: ReachableJson | null, positions: CountsJson | null, };

export type Odds = { sample_games: number | null, percentages: { [key in string]: string }, x: string, o: string, x_wins: number, o_wins: number, draws: number, unfinished: number, mean_plies_decided: number | null, exact: boolean, sample: SampleJson | null, };

export type ValueJson = { 
/**
 * `win`, `loss` or `draw`.
 */
value: "win" | "draw" | "loss", 
/**
 * The plies to the end, unless it is a draw.
 */
plies: number | null, };

export type CountsJson = { total: number, win: number, loss: number, draw: number, };

export type ReachableJson = { longest_win: number | null, 
/**
 * The positions up to symmetry, if they were counted.
 */
distinct: number | null, total: number, win: number, loss: number, draw: number, };

export type SampleJson = { games: number, seed: number, x_wins: [number, number], o_wins: [number, number], draws: [number, number], };

export type Explanation = { after: Frame, judgement: Judgement | null, rule: string | null, alternative: Alternative | null, line: Array<Step>, forced_win: string | null, end: Frame | null, shape: string | null, };

export type Alternative = { step: Step, line: Array<Step>, forced_win: string | null, end: Frame | null, shape: string | null, };

export type Lesson = { exercises: Array<Exercise>, rule: string | null, };

export type Exercise = { task: Task, frame: Frame, };

export type Tournament = { variants: Array<string>, titles: Array<string>, standings: { name: string }[], standings_html: string, warnings: Array<string>, games: Array<RecordedGame>, };

export type RecordedGame = { number: number, x: string, o: string, 
/**
 * A place in the tournament's variants.
 */
variant: number, position: string, moves: string, 
/**
 * For each move, what the record says of how it was found.
 */
move_notes: Array<string>, book_plies: number, result: "p1win" | "p2win" | "draw", lost: Pair<boolean>, reason: string, ending: string, detail: string, blunders_by: Pair<number> | null, };

export type Step = { move: string, from: string | null, to: string | null, 
/**
 * The stone that is taken, where there is just one.
 */
captured?: string | null, other_ways?: Array<Way>, label?: string | null, touches: Array<string>, taken: Array<string>, } & Partial<ValueJson>;

export type About = { program: string | null, private: boolean, outward_urls: Array<string>, max_body_bytes: number, max_records_bytes: number, version: string, rules: Rules, menu: Array<Group>, levels: Array<string>, level_notes: { [key in string]: string }, default_level: string, first_level: string, };

export type Table = { code: string, variant: string, game: number, moves: Array<string>, frame: Frame, seats: Pair<Seat>, host: Side | null, you: Side | null, token: string | null, };

export type Seat = { taken: boolean, online: boolean, wants_rematch: boolean, wins: number, };

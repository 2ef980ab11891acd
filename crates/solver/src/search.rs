//! Alpha-beta search with iterative deepening, for boards and levels that use no table.

mod evaluation;
mod limits;
mod mobility;
mod negamax;
mod ordering;
mod scores;
mod tactics;
mod transpositions;

use ponghauki_rules::{Game, Move};

use crate::clock::Instant;
use crate::counter::Counter;
use crate::{Budget, Line, Observer, Report, Score, Value};
use evaluation::Evaluation;
pub use limits::{Clock, Limits};
use mobility::Mobility;
use negamax::Negamax;
use scores::exact_value;
use tactics::Tactics;
use transpositions::Transpositions;

/// A searcher and its memory. No search depends on an earlier one, so results can be reproduced.
#[derive(Debug)]
pub struct Search {
    transpositions: Transpositions,
    budget: Budget,
}

impl Default for Search {
    fn default() -> Self {
        Self::new(Self::DEFAULT_HASH_MIB)
    }
}

impl Search {
    /// The deepest search, in plies.
    pub const MAX_DEPTH: u32 = negamax::MAX_DEPTH;

    /// The size of the transposition table unless one is given.
    pub const DEFAULT_HASH_MIB: usize = 16;

    /// A searcher whose transposition table takes at most `hash_mib` MiB, from its first use on.
    pub fn new(hash_mib: usize) -> Self {
        Self { transpositions: Transpositions::new(hash_mib), budget: Budget::new() }
    }

    /// Charges its later searches to `budget`, a step for each node, and ends them when that stops.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Searches the game's position under its draw rules and history. One ply is searched whatever
    /// the limits. `None` means that there is no move to make.
    pub fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Option<Report> {
        let variant = game.variant();
        match Mobility::suits(variant) {
            true => self.deepen(game, Mobility::new(variant, game.position()), limits, observer),
            false => self.deepen(game, Tactics::new(variant), limits, observer),
        }
    }

    fn deepen(
        &mut self,
        game: &Game,
        evaluation: impl Evaluation,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Option<Report> {
        let (started, wanted) = (Instant::now(), limits.multi_pv.max(1));
        let mut moves: Vec<Move> = game.moves().filter(|&next| limits.allows(next)).collect();
        moves.first()?;
        let plies_left = game.variant().plies_left(game.position());
        let deepest = limits.depth.unwrap_or(u32::MAX).min(plies_left.unwrap_or(u32::MAX));
        let deadline = limits.time_allowed().and_then(|allowed| started.checked_add(allowed));
        // A budget stops once it is overspent, and a search when it reaches its limit.
        let budget = self.budget.limited(limits.nodes.map(|most| most.saturating_sub(1)), deadline);
        let counter = Counter::new(&budget, observer);
        let mut tree = Negamax::new(game, evaluation, &mut self.transpositions, counter);
        let (mut trial, mut latest) = (game.clone(), None);
        for depth in 1..=deepest.clamp(1, Self::MAX_DEPTH) {
            let Ok(scores) = tree.search_root(&mut moves, depth, wanted) else { break };
            let line = |(&first, &score)| {
                let proven =
                    exact_value(score).or((plies_left == Some(depth)).then_some(Value::Draw));
                let score = proven.map_or(Score::Estimate(score), Score::Exact);
                Line { score, moves: tree.line(&mut trial, first, depth) }
            };
            let lines: Vec<Line> = moves.iter().zip(&scores).take(wanted).map(line).collect();
            let report = Report {
                depth,
                nodes: tree.counter.steps,
                elapsed: started.elapsed(),
                best_moves: moves[..scores.partition_point(|&score| score == scores[0])].to_vec(),
                lines,
            };
            tree.counter.observer.report(&report);
            let settled = report.is_settled();
            let hurry = limits.is_time_to_move(report.elapsed, moves.len());
            latest = Some(report);
            if settled || hurry {
                break;
            }
        }
        latest.map(|report| Report {
            nodes: tree.counter.steps,
            elapsed: started.elapsed(),
            ..report
        })
    }
}

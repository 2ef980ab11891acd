//! What thinking finds out, and who is told.

use std::time::Duration;

use ponghauki_rules::Move;

use crate::{Budget, Value};

/// What a position is worth for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Proven under the draw rules.
    Exact(Value),
    /// A guess, in which 100 is about three moves more than the opponent has.
    Estimate(i32),
}

impl Score {
    /// The score of a value that a [`Judge`](crate::Judge) has given.
    pub(crate) fn of_table(value: Value, proven: bool) -> Self {
        const LIKELY_WIN: i32 = 10_000;
        if proven {
            Self::Exact(value)
        } else {
            Self::Estimate(LIKELY_WIN * i32::from(value.sign()))
        }
    }
}

/// The result of searching to some depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The plies searched.
    pub depth: u32,
    /// The positions visited so far.
    pub nodes: u64,
    /// The time taken so far.
    pub elapsed: Duration,
    /// All moves that have the best score; never empty.
    pub best_moves: Vec<Move>,
    /// The best moves with their own scores, as many as [`Limits::multi_pv`](crate::Limits) asks
    /// for and the best first; never empty.
    pub lines: Vec<Line>,
}

/// A move, what it is worth, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "pv")]
pub struct Line {
    /// The worth of the first move.
    pub score: Score,
    /// The moves; never empty.
    pub moves: Vec<Move>,
}

impl Report {
    /// The worth of the best moves.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// Whether no deeper search could change a score. A win from the transposition table can lie
    /// beyond the depth, and a shorter one before it.
    pub(crate) fn is_settled(&self) -> bool {
        let is_near = |value: Value| value.plies() <= Some(self.depth);
        self.lines.iter().all(|line| matches!(line.score, Score::Exact(value) if is_near(value)))
    }
}

/// Watches a search. `()` is an observer that does nothing.
pub trait Observer {
    /// Called some ten thousand times a second on the thread that thinks, with the budget of that
    /// one piece of work. If it cancels the budget, the best result so far is returned.
    fn poll(&mut self, _budget: &Budget) {}

    /// Called after each depth.
    fn report(&mut self, _report: &Report) {}
}

impl Observer for () {}

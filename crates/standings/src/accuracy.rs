//! How a player's moves compare with the table.

use std::cmp::Ordering;

use ponghauki_solver::Judgement;
use serde::Serialize;

use crate::rating::wilson_interval;

/// How a player's moves compare with the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Accuracy {
    /// Turns on which some legal move would have given up a win or a draw, or an illegal one did.
    pub chances: u64,
    /// Moves that did.
    pub blunders: u64,
    /// Those of the blunders that gave up a win by a legal move.
    pub wins_missed: u64,
    /// Those of the blunders that were illegal moves.
    pub illegal_moves: u64,
    /// Moves whose values could not be proven, which no other figure counts.
    pub unproven: u64,
}

impl Accuracy {
    /// Blunders for each chance to blunder, if there was any.
    pub fn blunder_rate(self) -> Option<f64> {
        (self.chances > 0).then(|| self.blunders as f64 / self.chances as f64)
    }

    /// Puts the more accurate first: by blunder rate, then wins missed. Untested play comes last.
    pub fn order(self, other: Self) -> Ordering {
        let rate = |accuracy: Self| accuracy.blunder_rate().unwrap_or(f64::INFINITY);
        rate(self).total_cmp(&rate(other)).then(self.wins_missed.cmp(&other.wins_missed))
    }

    #[inline]
    pub(crate) fn count(&mut self, judged: Judgement) {
        if !judged.proven {
            self.unproven += 1;
            return;
        }
        self.chances += u64::from(judged.could_blunder());
        self.blunders += u64::from(judged.is_blunder());
        self.wins_missed += u64::from(judged.misses_win());
    }

    pub(crate) fn count_illegal_move(&mut self) {
        self.merge(Self { chances: 1, blunders: 1, illegal_moves: 1, ..Self::default() });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.chances += other.chances;
        self.blunders += other.blunders;
        self.wins_missed += other.wins_missed;
        self.illegal_moves += other.illegal_moves;
        self.unproven += other.unproven;
    }
}

/// Sums over games of blunders², blunders × chances and chances². The moves of one game are not
/// independent, so the spread of a blunder rate is measured from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BlunderMoments([u64; 3]);

impl BlunderMoments {
    pub fn add(&mut self, Accuracy { blunders, chances, .. }: Accuracy) {
        let terms = [blunders * blunders, blunders * chances, chances * chances];
        self.0.iter_mut().zip(terms).for_each(|(sum, term)| *sum = sum.saturating_add(term));
    }

    /// Wilson's 95% interval of the blunder rate, where each game counts as `weight` of one.
    pub fn interval(self, total: Accuracy, weight: f64) -> Option<[f64; 2]> {
        let (rate, chances) = (total.blunder_rate()?, total.chances as f64);
        let [bb, bc, cc] = self.0.map(|sum| sum as f64);
        let (measured, binomial) =
            (bb - 2.0 * rate * bc + rate * rate * cc, chances * rate * (1.0 - rate));
        let design_effect = if binomial > 0.0 { (measured / binomial).max(1.0) } else { 1.0 };
        Some(wilson_interval(rate, chances * weight / design_effect))
    }
}

//! How a player's moves compare with the table.

use std::cmp::Ordering;

use ponghauki_formats::record::Record;
use ponghauki_solver::Judgement;
use serde::Serialize;

use crate::rating::Z_95;

/// How a player's moves compare with the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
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

    /// The accuracy of x and of o in the moves of one game, without its book moves.
    pub(super) fn of_game(record: &Record, judgements: &[Judgement]) -> [Self; 2] {
        let mut sides = [Self::default(); 2];
        for (position, judged) in
            record.game.positions().iter().zip(judgements).skip(record.book_plies)
        {
            // A forced move is no chance to blunder, whatever its value.
            if judged.proven || record.game.variant().moves(*position).nth(1).is_some() {
                sides[position.turn()].count(*judged);
            }
        }
        sides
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

    pub(super) fn count_illegal_move(&mut self) {
        self.merge(Self { chances: 1, blunders: 1, illegal_moves: 1, ..Self::default() });
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.chances += other.chances;
        self.blunders += other.blunders;
        self.wins_missed += other.wins_missed;
        self.illegal_moves += other.illegal_moves;
        self.unproven += other.unproven;
    }
}

/// Which of a record's moves, from 1, first turned its player's position into a lost one. Book
/// moves do not count. `judgements` are those of [`Table::review`](ponghauki_solver::Table::review).
pub fn first_losing_ply(record: &Record, judgements: &[Judgement]) -> Option<usize> {
    let mut own_moves = (1..).zip(judgements).skip(record.book_plies);
    own_moves.find(|(_, judged)| judged.proven && judged.loses()).map(|(ply, _)| ply)
}

/// Sums over games of blunders², blunders × chances and chances². The moves of one game are not
/// independent, so the spread of a blunder rate is measured from game to game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BlunderMoments([u64; 3]);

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
        let pull = Z_95 * Z_95 * design_effect / (chances * weight);
        let reach = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt();
        let [low, high] = [-reach, reach].map(|side| (rate + pull / 2.0 + side) / (1.0 + pull));
        Some([low.clamp(0.0, rate), high.clamp(rate, 1.0)])
    }
}

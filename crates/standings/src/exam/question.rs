//! One position of an exam.

use std::ops::RangeInclusive;

use ponghauki_rules::{Move, Position};
use ponghauki_solver::Value;

/// A position in which some move gives away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The position, which some game reaches.
    pub position: Position,
    /// Its value for the side to move.
    pub value: Value,
    /// The moves that keep the win or the draw. A slower win is right too.
    pub right: Vec<Move>,
    /// How many plies one must look ahead to tell a right move from all the wrong ones.
    pub depth: u32,
}

impl Question {
    /// The question in a position whose moves have these values, if some of them are wrong.
    pub fn new(position: Position, moves: &[(Move, Value)]) -> Option<Self> {
        let value = moves.iter().map(|&(_, value)| value).max()?;
        let (right, wrong): (Vec<_>, Vec<_>) =
            moves.iter().partition(|it| it.1.sign() == value.sign());
        // One must see either the win, or that even the best of the wrong moves loses.
        let best_wrong = wrong.iter().map(|&(_, value): &(Move, Value)| value).max()?;
        let depth = value.plies().into_iter().chain(best_wrong.plies()).min()?;
        Some(Self { position, value, right: right.iter().map(|it| it.0).collect(), depth })
    }

    /// The depths that count as alike with its own: 1, 2, 3 to 4, 5 to 8 and so on.
    pub fn depth_band(&self) -> RangeInclusive<u32> {
        let last = self.depth.checked_next_power_of_two().unwrap_or(u32::MAX);
        last / 2 + 1..=last
    }
}

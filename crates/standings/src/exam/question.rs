//! One position of an exam.

use ponghauki_rules::{Move, Position};
use ponghauki_solver::Value;

/// A position in which some move gives away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// Few programs see so far, so they can only guess at all such questions alike.
    pub const DEEPEST_BAND: u32 = 7;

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

    /// Its depth, or [`Question::DEEPEST_BAND`] for any from there on.
    pub fn band(&self) -> u32 {
        self.depth.min(Self::DEEPEST_BAND)
    }
}

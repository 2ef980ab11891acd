//! A game that breaks a statement.

use std::fmt;

use ponghauki_rules::{Move, Position, Variant};

/// A position of which a statement is false. It prints in the notation of its rules, such as
/// `.xoox x 6 after a3b2 a1a3 b2a1 c1b2 a1c1 a3a1: x is blocked`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position, on the ply on which the game reaches it.
    pub position: Position,
    /// The game from the start to it, or `None` if play cannot reach it.
    pub moves: Option<Vec<Move>>,
    /// What is wrong with it, such as `o is blocked`.
    pub reason: String,
    pub(crate) position_text: String,
    pub(crate) moves_text: Option<String>,
}

impl Counterexample {
    pub(super) fn new(
        variant: &Variant,
        position: Position,
        moves: Option<Vec<Move>>,
        reason: String,
    ) -> Self {
        let position_text = variant.position_text(position).to_string();
        let moves_text = moves.as_ref().map(|moves| variant.moves_text(moves).to_string());
        Self { position, moves, reason, position_text, moves_text }
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position_text, reason, .. } = self;
        match self.moves_text.as_deref() {
            None => write!(f, "{position_text}, which play cannot reach: {reason}"),
            Some("") => write!(f, "{position_text}, the start: {reason}"),
            Some(moves) => write!(f, "{position_text} after {moves}: {reason}"),
        }
    }
}

/// As [`Display`](fmt::Display), since this is what a failed test prints.
impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Counterexample({self})")
    }
}

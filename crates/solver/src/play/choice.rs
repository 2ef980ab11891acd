//! What a player answers.

use std::sync::Arc;

use ponghauki_rules::Move;

use crate::{Report, Score};

/// A chosen move, and what the choice rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub chosen: Move,
    /// Where it comes from.
    pub source: Source,
}

/// Where a move comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// Chance alone.
    Chance,
    /// The table, which gives it this score.
    Table(Score),
    /// A search, of whose best moves it is one. The player may remember it from earlier.
    Search(Arc<Report>),
}

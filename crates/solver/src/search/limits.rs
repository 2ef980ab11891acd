//! What bounds a search, and how a clock is spent.

use std::time::Duration;

use ponghauki_rules::Move;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until the clock is filled again, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// What bounds a search. The first limit that is met ends it; the default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most plies.
    pub depth: Option<u32>,
    /// The most positions.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The clock to spend from.
    pub clock: Option<Clock>,
    /// Time that is lost outside the search, and so kept back from the two above.
    pub overhead: Duration,
    /// The only moves to consider; empty for all.
    pub only_moves: Vec<Move>,
    /// How many of the best moves get a score and a line of their own. 0 counts as 1.
    pub multi_pv: usize,
}

impl Limits {
    /// A search of `plies` plies.
    pub fn to_depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// What a level gets when nobody sets a limit: 10 million positions, about a second.
    /// Counting positions keeps seeded play the same on every machine.
    pub fn casual() -> Self {
        Self { nodes: Some(10_000_000), ..Self::default() }
    }

    /// Whether a depth, a number of positions or a time is set.
    pub fn is_bounded(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.time_allowed().is_some()
    }

    /// The time after which a search is cut off.
    pub fn time_allowed(&self) -> Option<Duration> {
        let fixed = self.move_time.map(|time| time.saturating_sub(self.overhead));
        fixed.into_iter().chain(self.share_of_clock()).min()
    }

    /// A sliding game has no natural length, so the clock must last for ever: a small share of what
    /// is left, and less than the increment, lets it settle well above zero.
    fn share_of_clock(&self) -> Option<Duration> {
        let clock = self.clock?;
        let remaining = clock.remaining.saturating_sub(self.overhead);
        let moves = clock.moves_to_go.map_or(30, |moves| moves.clamp(1, 29) + 1);
        Some((remaining / moves).saturating_add(clock.increment / 2).min(remaining / 2))
    }

    /// Whether to keep the time that another depth would most likely waste.
    pub(super) fn is_time_to_move(&self, elapsed: Duration, choices: usize) -> bool {
        self.share_of_clock().is_some_and(|share| choices == 1 || elapsed >= share / 2)
            || self.time_allowed().is_some_and(|allowed| elapsed >= allowed)
    }

    #[inline]
    pub(crate) fn allows(&self, candidate: Move) -> bool {
        self.only_moves.is_empty() || self.only_moves.contains(&candidate)
    }
}

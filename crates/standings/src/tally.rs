//! Wins, draws and losses.

use serde::Serialize;

/// Wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Tally {
    /// All games.
    pub const fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for each win and a half for each draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Points for each game, from 0 to 1; a half before any game.
    pub fn score(self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    pub(crate) fn add(&mut self, half_points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(half_points)] += 1;
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }

    /// The same games as the opponent sees them.
    pub(crate) fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

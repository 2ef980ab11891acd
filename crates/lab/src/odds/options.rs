//! The settings of odds.

use ponghauki_solver::SolveOptions;

/// How much work odds may take.
#[derive(Clone, Copy, Debug)]
pub struct OddsOptions<'a> {
    pub(crate) work: u64,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) limits: SolveOptions<'a>,
}

impl Default for OddsOptions<'_> {
    fn default() -> Self {
        let (work, games) = (Self::DEFAULT_WORK, Self::DEFAULT_GAMES);
        Self { work, games, seed: 0, limits: SolveOptions::default() }
    }
}

impl<'a> OddsOptions<'a> {
    /// The work allowed unless that is set: a few seconds.
    pub const DEFAULT_WORK: u64 = 30_000_000;

    /// The games of a sample unless that is set.
    pub const DEFAULT_GAMES: u64 = 100_000;

    /// Allows this many steps for an exact answer, and then as many for a sample. A step is about
    /// the work of playing one move or searching one position.
    #[must_use]
    pub fn work(self, steps: u64) -> Self {
        Self { work: steps, ..self }
    }

    /// Where no exact answer is within reach, plays this many games if the work allows it. With 0,
    /// the answer is exact or refused.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The seed of a sample; 0 unless it is set.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps to the memory and the [`Budget`](ponghauki_solver::Budget) of `limits`, and reports
    /// progress to it.
    #[must_use]
    pub fn within(self, limits: SolveOptions<'a>) -> Self {
        Self { limits, ..self }
    }
}

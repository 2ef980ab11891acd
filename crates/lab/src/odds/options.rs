//! The settings of odds.

use ponghauki_solver::SolveOptions;

/// How much work odds may take.
#[derive(Clone, Copy, Debug)]
pub struct OddsOptions<'a> {
    /// The steps allowed for an exact answer, and then as many for a sample. A step is about the
    /// work of playing one move or searching one position. The default takes a few seconds.
    pub work: u64,
    /// Where no exact answer is within reach, the games to play if the work allows it. With 0, the
    /// answer is exact or refused.
    pub games: u64,
    /// The seed of a sample.
    pub seed: u64,
    /// The memory and the [`Budget`](ponghauki_solver::Budget) to keep to, and where progress goes.
    pub limits: SolveOptions<'a>,
}

impl Default for OddsOptions<'_> {
    fn default() -> Self {
        Self { work: 30_000_000, games: 100_000, seed: 0, limits: SolveOptions::default() }
    }
}

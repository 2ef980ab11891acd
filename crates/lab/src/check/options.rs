//! The settings of a check.

use ponghauki_solver::SolveOptions;

use crate::graph::Scope;

/// What a check covers, and how much work it may take.
#[derive(Clone, Copy, Debug)]
pub struct CheckOptions<'a> {
    pub(super) scope: Scope,
    pub(super) work: u64,
    pub(super) limits: SolveOptions<'a>,
}

impl Default for CheckOptions<'_> {
    fn default() -> Self {
        Self { scope: Scope::Reachable, work: Self::DEFAULT_WORK, limits: SolveOptions::default() }
    }
}

impl<'a> CheckOptions<'a> {
    /// The work allowed unless that is set: a few seconds.
    pub const DEFAULT_WORK: u64 = 30_000_000;

    /// With [`Scope::All`], the positions that play cannot reach are tested too, as if set up.
    #[must_use]
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Allows this many steps for telling games apart by their history, beyond the solve and one
    /// look at each position. Past that, the check says what it has not proven.
    #[must_use]
    pub fn work(self, steps: u64) -> Self {
        Self { work: steps, ..self }
    }

    /// Keeps to the memory and the [`Budget`](ponghauki_solver::Budget) of `limits`, and reports
    /// progress to it.
    #[must_use]
    pub fn within(self, limits: SolveOptions<'a>) -> Self {
        Self { limits, ..self }
    }
}

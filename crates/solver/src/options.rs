//! How a solve is run, and how it reports.

use std::fmt;

use rayon::prelude::*;

use crate::bits::cpu::Cpu;
use crate::{Budget, SolveError};

/// How far a long computation has come. `total` is an estimate, and changes as the work goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done, in no particular unit.
    pub done: u64,
    /// The work expected in all, in the same unit.
    pub total: u64,
}

/// Choices that the solver otherwise makes by the size of the board and the processor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// The most symmetries to use.
    pub symmetries: Option<usize>,
    /// Whether to use the layouts for crowded and for large stages, where their moves allow that.
    pub crowded: Option<bool>,
    /// Whether to keep to the instructions that every processor has.
    pub portable: bool,
}

/// Settings for [`Table::solve_with`](crate::Table::solve_with). None of them changes a value.
#[derive(Clone, Copy)]
pub struct SolveOptions<'a> {
    pub(crate) memory: u64,
    pub(crate) tuning: Tuning,
    is_alone: bool,
    progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    budget: Option<&'a Budget>,
}

impl Default for SolveOptions<'_> {
    fn default() -> Self {
        let (memory, tuning) = (Self::DEFAULT_MEMORY, Tuning::default());
        Self { memory, tuning, is_alone: false, progress: None, budget: None }
    }
}

impl<'a> SolveOptions<'a> {
    /// The memory budget unless one is set: 4 GiB.
    pub const DEFAULT_MEMORY: u64 = 4 << 30;

    /// A budget whose boards are solved in a moment, for work done in passing: 128 MiB.
    pub const QUICK_MEMORY: u64 = 128 << 20;

    /// Refuses a board that could need more than this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Overrides the solver's own choices, so that tests on small boards meet those for large ones.
    #[cfg(feature = "testing")]
    #[must_use]
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// Keeps the work on the calling thread.
    pub(crate) fn alone(self) -> Self {
        Self { is_alone: true, ..self }
    }

    pub(crate) fn silent(self) -> Self {
        Self { progress: None, ..self }
    }

    pub(crate) fn cpu(&self) -> Cpu {
        Cpu::new(self.tuning.portable)
    }

    pub(crate) fn threads(&self) -> usize {
        if self.is_alone { 1 } else { rayon::current_num_threads() }
    }

    /// The results of `work` on each of `jobs`, in order. Only work that `is_large` is shared out.
    pub(crate) fn each<Job: Send, Done: Send>(
        &self,
        is_large: bool,
        jobs: impl Iterator<Item = Job>,
        work: impl Fn(Job) -> Result<Done, SolveError> + Sync,
    ) -> Result<Vec<Done>, SolveError> {
        if !is_large || self.is_alone || cfg!(target_family = "wasm") {
            return jobs.map(work).collect();
        }
        jobs.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(&work).collect()
    }

    /// Calls `report` from the working threads as the work goes on.
    #[must_use]
    pub fn progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Charges the work to `budget`, and stops when that does.
    #[must_use]
    pub fn budget(self, budget: &'a Budget) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// The budget that was set, or else a new one with no limit.
    pub fn current_budget(&self) -> Budget {
        self.budget.cloned().unwrap_or_default()
    }

    /// Counts `steps` of the work that runs under these options.
    ///
    /// # Errors
    /// If the budget stops it.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<(), SolveError> {
        Ok(self.budget.map_or(Ok(()), |budget| budget.spend(steps))?)
    }

    /// Passes progress on, for work that runs under these options.
    pub fn report(&self, done: u64, total: u64) {
        if let Some(report) = self.progress {
            report(Progress { done, total: total.max(done) });
        }
    }

    /// Checks work on `positions` positions that could need `needed` bytes against the budget.
    ///
    /// # Errors
    /// If it exceeds the budget.
    pub fn afford(&self, positions: u128, needed: u128) -> Result<(), SolveError> {
        if needed > self.memory.min(isize::MAX as u64).into() {
            return Err(SolveError::OverBudget { positions, needed, budget: self.memory });
        }
        Ok(())
    }
}

impl fmt::Debug for SolveOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut options = f.debug_struct("SolveOptions");
        options.field("memory", &self.memory).finish_non_exhaustive()
    }
}

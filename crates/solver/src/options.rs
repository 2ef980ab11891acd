//! How a solve is run, how it reports, and why it can be refused.

use std::fmt;

use bytesize::ByteSize;

use crate::{Budget, Kernel, Stopped, TableError};

/// How far a long computation has come. `total` is an estimate, and changes as the work goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done, in no particular unit.
    pub done: u64,
    /// The work expected in all, in the same unit.
    pub total: u64,
}

/// Settings for [`Table::solve_with`](crate::Table::solve_with). None of them changes a value.
#[derive(Clone, Copy)]
pub struct SolveOptions<'a> {
    pub(crate) memory: u64,
    pub(crate) symmetries: Option<usize>,
    pub(crate) portable: bool,
    pub(crate) kernel: Option<Kernel>,
    progress: Option<&'a (dyn Fn(Progress) + Sync)>,
    budget: Option<&'a Budget>,
}

impl Default for SolveOptions<'_> {
    fn default() -> Self {
        let memory = Self::DEFAULT_MEMORY;
        Self {
            memory,
            symmetries: None,
            portable: false,
            kernel: None,
            progress: None,
            budget: None,
        }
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

    /// Uses at most this many symmetries of the board; 1 uses none. By default, large boards
    /// use up to [`Symmetries::LIMIT`](crate::Symmetries::LIMIT) and small ones none.
    #[must_use]
    pub fn symmetries(self, most: usize) -> Self {
        Self { symmetries: Some(most), ..self }
    }

    /// Keeps to the instructions that every processor has.
    #[must_use]
    pub fn portable(self, portable: bool) -> Self {
        Self { portable, ..self }
    }

    /// Uses this kernel if it handles the rules. By default the numbers of stones and gaps decide.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel: Some(kernel), ..self }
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
        options.field("memory", &self.memory).field("kernel", &self.kernel).finish_non_exhaustive()
    }
}

/// Why a board was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The work could need more memory than allowed.
    #[error(
        "{} positions need up to {} of memory, and the budget is {}",
        amount(*positions), size(*needed), ByteSize(*budget)
    )]
    OverBudget {
        /// The positions of the variant.
        positions: u128,
        /// The bytes that the work could need.
        needed: u128,
        /// The bytes allowed.
        budget: u64,
    },
    /// Work whose size was not known beforehand has used up its memory.
    #[error(
        "the game has more than {} positions, which fill the memory budget of {}",
        amount(*positions), ByteSize(*budget)
    )]
    Outgrown {
        /// The positions found until then.
        positions: u128,
        /// The bytes allowed.
        budget: u64,
    },
    /// There are more positions than a [`TablePolicy`](crate::TablePolicy) solves.
    #[error("the game has {} positions, and the limit is {}", amount(*positions), amount(*most))]
    TooManyPositions {
        /// The positions of the variant.
        positions: u128,
        /// The positions allowed.
        most: u128,
    },
    /// The [`Budget`] has stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The budget allows the work, but the system gave no memory for it.
    #[error("the system refused {} of memory; use a smaller board", ByteSize(*bytes))]
    OutOfMemory {
        /// The bytes asked for.
        bytes: u64,
    },
    /// The positions cannot be numbered in 64 bits.
    #[error("{} positions are too many to number; use a smaller board", amount(*positions))]
    Uncountable {
        /// The positions of the variant.
        positions: u128,
    },
    /// The board has more symmetries than can be listed.
    #[error("the board has over {most} symmetries, too many to count positions up to symmetry")]
    TooSymmetric {
        /// The most that can be listed.
        most: usize,
    },
    /// Some win takes more plies than a table can hold.
    #[error("a win takes {plies} plies or more, which no table can hold; use a smaller board")]
    TooDeep {
        /// The first distance that does not fit.
        plies: u32,
    },
    /// A table that the work reads has failed.
    #[error(transparent)]
    Table(#[from] TableError),
}

fn amount(count: u128) -> String {
    if count < 1_000_000 { count.to_string() } else { format!("{:.2e}", count as f64) }
}

fn size(bytes: u128) -> String {
    let too_large = |_| format!("{} bytes", amount(bytes));
    u64::try_from(bytes).map_or_else(too_large, |bytes| ByteSize(bytes).to_string())
}

//! Whether to load a table, to solve one or to do without.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use ponghauki_rules::Variant;

use crate::{Budget, CancelOnDrop, PositionIndex, SolveError, SolveOptions, Table};

/// A board of so few positions is solved in about the time that starting a thread takes.
const TINY_POSITIONS: u128 = 200;

/// Where tables come from: a file, an earlier solve of equal rules, or a new solve within limits.
/// Each refusal comes within a second or two, and is the reason to search instead.
///
/// Clones share the tables that are kept.
///
/// ```
/// use std::time::Duration;
///
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::TablePolicy;
///
/// let mut pending = TablePolicy::default().begin(&Variant::classic());
/// match pending.wait(Duration::from_millis(100)) {
///     Some(Ok(table)) => println!("{} positions", table.counts().total()),
///     Some(Err(why)) => println!("searching instead: {why}"),
///     None => println!("searching until the table is there"),
/// }
/// ```
#[derive(Clone, Debug)]
pub struct TablePolicy {
    memory: u64,
    most_positions: u128,
    most_kept: usize,
    given: Option<Table>,
    /// The most recently used comes first.
    kept: Arc<Mutex<VecDeque<Table>>>,
}

/// For a table that is only nice to have: it solves within [`SolveOptions::QUICK_MEMORY`], and keeps the last table.
impl Default for TablePolicy {
    fn default() -> Self {
        let (memory, kept) = (SolveOptions::QUICK_MEMORY, Arc::default());
        Self { memory, most_positions: u128::MAX, most_kept: 1, given: None, kept }
    }
}

impl TablePolicy {
    /// Solves only what needs at most this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Solves only what has at most this many positions.
    #[must_use]
    pub fn positions(self, most: u128) -> Self {
        Self { most_positions: most, ..self }
    }

    /// Keeps this many of the tables that it has solved.
    #[must_use]
    pub fn keep(self, tables: usize) -> Self {
        Self { most_kept: tables, ..self }
    }

    /// Serves `table` for its rules, whatever its size.
    #[must_use]
    pub fn given(self, table: Table) -> Self {
        Self { given: Some(table), ..self }
    }

    /// Says at once whether `variant` would get a table of all its arrangements. If not, play may
    /// still reach so few that a solve succeeds.
    ///
    /// # Errors
    /// If there is none at hand, and a solve would pass a limit.
    pub fn admit(&self, variant: &Variant) -> Result<(), SolveError> {
        if self.at_hand(variant).is_some() {
            return Ok(());
        }
        let positions = self.count(variant)?;
        SolveOptions::default().memory(self.memory).afford(positions, Table::memory_needed(variant))
    }

    fn count(&self, variant: &Variant) -> Result<u128, SolveError> {
        let (positions, most) = (PositionIndex::count(variant), self.most_positions);
        (positions <= most)
            .then_some(positions)
            .ok_or(SolveError::TooManyPositions { positions, most })
    }

    /// The table in `file`; or with no file, one that is at hand or else newly solved. The solve
    /// follows `options`, but for the memory, which is the policy's.
    ///
    /// # Errors
    /// As [`Table::open`], [`TablePolicy::admit`] and [`Table::solve_with`].
    pub fn table(
        &self,
        variant: &Variant,
        file: Option<&Path>,
        options: &SolveOptions,
    ) -> Result<Table, SolveError> {
        if let Some(path) = file {
            return Ok(Table::open(path, variant)?);
        }
        if let Some(table) = self.at_hand(variant) {
            return Ok(table);
        }
        self.count(variant)?;
        let table = Table::solve_with(variant, &options.memory(self.memory))?;
        let mut kept = lock(&self.kept);
        kept.push_front(table.clone());
        kept.truncate(self.most_kept);
        Ok(table)
    }

    /// As [`TablePolicy::table`], without the wait. A refusal by the number of positions, a table at hand and that of a tiny
    /// board are ready at once. Any other is solved in the background.
    pub fn begin(&self, variant: &Variant) -> PendingTable {
        let (budget, (sender, result)) = (Budget::new(), mpsc::channel());
        let pending = PendingTable { result, _solve: budget.cancel_on_drop() };
        let is_instant = PositionIndex::count(variant) <= TINY_POSITIONS
            || self.at_hand(variant).is_some()
            || self.count(variant).is_err();
        let (policy, variant) = (self.clone(), variant.clone());
        let work = move || {
            let options = SolveOptions::default().budget(&budget);
            // Sending fails only if nobody waits any more.
            sender.send(policy.table(&variant, None, &options)).ok();
        };
        if is_instant || thread::Builder::new().spawn(work.clone()).is_err() {
            work();
        }
        pending
    }

    fn at_hand(&self, variant: &Variant) -> Option<Table> {
        self.given.as_ref().and_then(|table| table.with_variant(variant)).or_else(|| {
            let mut kept = lock(&self.kept);
            let mut tables = kept.iter().enumerate();
            let (place, table) =
                tables.find_map(|(at, it)| Some((at, it.with_variant(variant)?)))?;
            kept.make_contiguous()[..=place].rotate_right(1);
            Some(table)
        })
    }
}

/// A table that may still be in the making. Dropping it cancels the solve.
#[derive(Debug)]
pub struct PendingTable {
    result: Receiver<Result<Table, SolveError>>,
    _solve: CancelOnDrop,
}

impl PendingTable {
    /// The table, or why there is none, if that is known within `time`. It is given only once.
    pub fn wait(&mut self, time: Duration) -> Option<Result<Table, SolveError>> {
        self.result.recv_timeout(time).ok()
    }
}

/// What this lock guards is whole at every moment, so a panic elsewhere does not spoil it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

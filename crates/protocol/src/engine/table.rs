//! Getting the table without going deaf: a long solve goes on in the background.

use std::path::Path;
use std::time::{Duration, Instant};

use ponghauki_formats::file::Kind;
use ponghauki_solver::{
    Budget, Limits, Observer, PendingTable, Report, SolveError, Table, TablePolicy,
};

use super::{Engine, EngineError};

/// How long after its start a solve is still waited for. Runners allow five seconds.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// For so long a solve is not interrupted, so that a piped `go` and `quit` get a table's answer.
const UNINTERRUPTED: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// What the user is told while the table is in the making.
pub(crate) const SOLVING: &str = "no table yet, so searching while it is solved in the background";

/// How far the table for the current rules has come.
#[derive(Debug)]
pub(super) enum TableState {
    Untried,
    Solving {
        pending: PendingTable,
        started: Instant,
        /// The result, if it came during a search.
        arrived: Option<Result<Table, SolveError>>,
        announced: bool,
    },
    /// The player has it, or there is none.
    Settled,
}

impl Engine {
    /// Sets the bytes that the engine may spend on solving a board by itself.
    pub fn set_memory(&mut self, bytes: u64) {
        self.policy = TablePolicy::default().memory(bytes);
        if self.player.table().is_none() {
            self.table_state = TableState::Untried;
        }
    }

    /// Plays from a table file for the current rules; or, with `None`, no longer does.
    ///
    /// # Errors
    /// If the file is no sound table for the current rules.
    pub fn set_table_file(&mut self, path: Option<&Path>) -> Result<(), EngineError> {
        match path {
            Some(path) => self.settle(Ok(Table::open(path, self.game.variant())?)),
            None if self.table_file.is_some() => self.forget_table(),
            None => {}
        }
        self.table_file = path.map(Path::to_owned);
        Ok(())
    }

    /// As [`Engine::set_table_file`], but a table of other rules is kept, since they may be set
    /// next. If they are not, a notice says so when the table is needed.
    pub(super) fn set_table_option(&mut self, path: Option<&Path>) -> Result<(), EngineError> {
        match (self.set_table_file(path), path) {
            (Err(_), Some(path)) if Kind::TABLE.is_of(path).unwrap_or(false) => {
                self.forget_table();
                self.table_file = Some(path.to_owned());
                Ok(())
            }
            (result, _) => result,
        }
    }

    /// Also cancels a solve.
    pub(super) fn forget_table(&mut self) {
        self.player.set_table(None);
        self.table_state = TableState::Untried;
    }

    /// Opens or solves the table that the level needs, and waits for three seconds at most, or
    /// until `observer` cancels. A longer solve goes on in the background while the engine searches.
    pub fn prepare_briefly(&mut self, observer: &mut dyn Observer) {
        if self.level().uses_table() {
            self.await_table_briefly(observer);
        }
    }

    /// As [`Engine::prepare_briefly`], whatever the level.
    pub(crate) fn await_table_briefly(&mut self, observer: &mut dyn Observer) {
        self.await_table(LONGEST_WAIT, observer);
    }

    /// Whether the level wants a table that has not been found or given up yet.
    pub(crate) fn lacks_table(&self) -> bool {
        self.level().uses_table() && !matches!(self.table_state, TableState::Settled)
    }

    pub(crate) fn is_solving(&self) -> bool {
        matches!(self.table_state, TableState::Solving { .. })
    }

    /// Waits for the table as long as a move under `limits` can, and charges them for it.
    pub(crate) fn await_table_within(&mut self, limits: &mut Limits, observer: &mut dyn Observer) {
        let started = Instant::now();
        let wait = match limits.time_allowed() {
            Some(allowed) => UNINTERRUPTED.min(allowed / 4),
            None if limits.is_bounded() => LONGEST_WAIT,
            // An endless search takes the table up when it comes.
            None => UNINTERRUPTED,
        };
        self.await_table(wait, observer);
        limits.overhead = limits.overhead.saturating_add(started.elapsed());
    }

    /// Waits until the table is there, or its solve is `wait` old.
    pub(super) fn await_table(&mut self, wait: Duration, observer: &mut dyn Observer) {
        if matches!(self.table_state, TableState::Untried) {
            self.begin_table();
        }
        while let TableState::Solving { pending, started, arrived, announced } =
            &mut self.table_state
        {
            let age = started.elapsed();
            let left = wait.saturating_sub(age);
            let slice = UNINTERRUPTED.saturating_sub(age).max(POLL_INTERVAL).min(left);
            if let Some(result) = arrived.take().or_else(|| pending.wait(slice)) {
                if *announced && result.is_ok() {
                    self.notices.push("the table is solved, and plays from now on".to_owned());
                }
                self.settle(result);
            } else if slice == left || cancels(observer) {
                if !std::mem::replace(announced, true) {
                    self.notices.push(SOLVING.to_owned());
                }
                return;
            }
        }
    }

    fn begin_table(&mut self) {
        let variant = self.game.variant();
        if let Some(path) = &self.table_file {
            match Table::open(path, variant) {
                Ok(table) => return self.settle(Ok(table)),
                Err(why) => self.notices.push(format!("error: {why}")),
            }
        }
        let (started, pending) = (Instant::now(), self.policy.begin(variant));
        self.table_state =
            TableState::Solving { pending, started, arrived: None, announced: false };
    }

    fn settle(&mut self, result: Result<Table, SolveError>) {
        self.table_state = TableState::Settled;
        match result {
            Ok(table) => self.player.set_table(Some(table)),
            Err(why) => self.notices.push(format!("no table, so searching instead: {why}")),
        }
    }
}

fn cancels(observer: &mut dyn Observer) -> bool {
    let wait = Budget::new();
    observer.poll(&wait);
    wait.is_cancelled()
}

/// Also ends a search when the table arrives, which then has the better answer.
pub(super) struct UntilTable<'a> {
    pub state: &'a mut TableState,
    pub observer: &'a mut dyn Observer,
}

impl Observer for UntilTable<'_> {
    fn poll(&mut self, budget: &Budget) {
        if let TableState::Solving { pending, arrived: arrived @ None, .. } = self.state {
            *arrived = pending.wait(Duration::ZERO);
        }
        match self.state {
            TableState::Solving { arrived: Some(Ok(_)), .. } => budget.cancel(),
            _ => self.observer.poll(budget),
        }
    }

    fn report(&mut self, report: &Report) {
        self.observer.report(report);
    }
}

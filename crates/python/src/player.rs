//! `Player`: the engine's levels.

use std::time::Duration;

use ponghauki_rules as rules;
use ponghauki_solver::{
    self as solver, Budget, Level, Limits, Observer, SolveOptions, TablePolicy,
};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::bad_value;
use crate::game::Game;
use crate::interrupt;
use crate::pickling::{Reduced, reduce};
use crate::table::Table;

/// The names of the levels, the weakest first.
#[pyfunction]
pub fn levels() -> Vec<&'static str> {
    Level::ALL.iter().map(|level| level.name()).collect()
}

/// The table that `tables` allows for a level that wants one.
pub fn table_or_warning(
    py: Python<'_>,
    tables: &TablePolicy,
    variant: &rules::Variant,
) -> PyResult<Option<solver::Table>> {
    match interrupt::run(py, None, |options| Ok(tables.table(variant, None, options)))? {
        Ok(table) => Ok(Some(table)),
        Err(why) => {
            let warning = format!("no table, so searching instead: {why}");
            py.import("warnings")?.call_method1("warn", (warning,)).map(|_| None)
        }
    }
}

/// Stops a search on this thread once a signal's handler raises.
struct Signals(PyResult<()>);

impl Observer for Signals {
    fn poll(&mut self, budget: &Budget) {
        if self.0.is_ok() {
            self.0 = Python::attach(|py| py.check_signals());
        }
        if self.0.is_err() {
            budget.cancel();
        }
    }
}

/// A level of the engine, by default the strongest. The same seed gives the same play.
///
/// `perfect` and `trapper` use `table`, or solve a game that fits in 128 MiB, or else search.
#[pyclass(module = "ponghauki")]
pub struct Player {
    player: solver::Player,
    /// That of the next move, so that a copy plays on as the original does.
    seed: Option<u64>,
    given: Option<Py<Table>>,
    tables: TablePolicy,
    prepared_for: Option<rules::Variant>,
}

impl Player {
    fn prepare(&mut self, py: Python<'_>, variant: &rules::Variant) -> PyResult<()> {
        if !self.player.level().uses_table()
            || self.prepared_for.as_ref().is_some_and(|known| known.plays_like(variant))
        {
            return Ok(());
        }
        self.prepared_for = None;
        let table = table_or_warning(py, &self.tables, variant)?;
        self.think(py, |player| player.set_table(table))?;
        self.prepared_for = Some(variant.clone());
        Ok(())
    }

    fn think<T: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut solver::Player) -> T + Send,
    ) -> PyResult<T> {
        let answer = interrupt::run(py, None, |options: &SolveOptions| {
            self.player.set_budget(options.current_budget());
            Ok(work(&mut self.player))
        });
        self.player.set_budget(Budget::new());
        answer
    }
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (level = None, *, seed = None, table = None))]
    fn new(
        level: Option<&str>,
        seed: Option<u64>,
        table: Option<Bound<'_, Table>>,
    ) -> PyResult<Self> {
        let level = level.map_or(Ok(Level::default()), str::parse).map_err(bad_value)?;
        let mut tables = TablePolicy::default();
        if let Some(table) = &table {
            tables = tables.given(table.try_borrow()?.table());
        }
        let (player, given) = (solver::Player::new(level, seed), table.map(Bound::unbind));
        Ok(Self { player, seed, given, tables, prepared_for: None })
    }

    #[staticmethod]
    fn _restore(level: &str, seed: Option<u64>, table: Option<Bound<'_, Table>>) -> PyResult<Self> {
        Self::new(Some(level), seed, table)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, (self.level(), self.seed, &self.given))
    }

    /// Its level.
    #[getter]
    fn level(&self) -> &'static str {
        self.player.level().name()
    }

    /// A move. The first limit that is met ends a search; with none, it takes about a second at most.
    #[pyo3(signature = (game, *, seconds = None, depth = None, nodes = None))]
    fn choose(
        &mut self,
        py: Python<'_>,
        game: &Game,
        seconds: Option<f64>,
        depth: Option<u32>,
        nodes: Option<u64>,
    ) -> PyResult<String> {
        let mut limits = Limits::default();
        limits.move_time =
            seconds.map(Duration::try_from_secs_f64).transpose().map_err(bad_value)?;
        (limits.depth, limits.nodes) = (depth, nodes);
        let limits = if limits.is_bounded() { limits } else { Limits::casual() };
        self.prepare(py, game.0.variant())?;
        if let Some(seed) = self.seed {
            self.player.set_seed(Some(seed));
            // Knuth's linear congruential step, which visits every seed before it repeats.
            self.seed = Some(seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        }
        // Most moves take microseconds, which another thread would multiply.
        let mut signals = Signals(Ok(()));
        let choice = py.detach(|| self.player.choose(&game.0, &limits, &mut signals));
        signals.0?;
        let choice = choice.map_err(bad_value)?.ok_or_else(|| bad_value("the game is over"))?;
        Ok(game.text(choice.chosen))
    }

    /// The chance of each legal move under `choose` with no limit.
    fn policy<'py>(&mut self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyDict>> {
        self.prepare(py, game.0.variant())?;
        let chances = self.think(py, |player| player.policy(&game.0))?.map_err(bad_value)?;
        chances.into_iter().map(|(next, chance)| (game.text(next), chance)).into_py_dict(py)
    }

    fn __repr__(&self) -> String {
        format!("<Player {}>", self.level())
    }
}

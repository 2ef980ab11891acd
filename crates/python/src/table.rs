//! `Table`: the value of every position.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ponghauki_formats::file::{self, Kind, TargetError};
use ponghauki_lab::Summary;
use ponghauki_lab::json::SummaryJson;
use ponghauki_solver::{self as solver, Judge};
use pyo3::exceptions::{PyFileExistsError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::{bad_value, unsolved};
use crate::game::Game;
use crate::interrupt;
use crate::measure::{Measurement, measure};
use crate::pickling::{Reduced, reduce};
use crate::variant::{Rules, Variant, from_json};

/// The result of best play for one side. Values order from worst to best.
#[pyclass(module = "ponghauki", frozen, eq, ord, hash)]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct Value {
    value: solver::Value,
    /// False where the way around a repetition was too long to work out: a win may then be longer, or a draw.
    #[pyo3(get)]
    proven: bool,
}

#[pymethods]
impl Value {
    /// `"win"`, `"draw"` or `"loss"`.
    #[getter]
    fn result(&self) -> &'static str {
        self.value.name()
    }

    /// The plies to the end, or `None` for a draw.
    #[getter]
    fn plies(&self) -> Option<u32> {
        self.value.plies()
    }

    fn __repr__(&self) -> String {
        format!("<Value {}{}>", self.value, if self.proven { "" } else { ", unproven" })
    }

    #[staticmethod]
    fn _restore(sign: i8, plies: Option<u32>, proven: bool) -> Self {
        let decided = if sign > 0 { solver::Value::Win } else { solver::Value::Loss };
        Self { value: plies.map_or(solver::Value::Draw, decided), proven }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, (self.value.sign(), self.value.plies(), self.proven))
    }
}

/// The value of every position of a variant: solved within `memory` bytes, or read from `file`.
///
/// A pickle holds only these arguments, so loading it opens the file or solves again.
#[pyclass(module = "ponghauki")]
pub struct Table {
    judge: Judge,
    file: Option<PathBuf>,
    memory: Option<u64>,
}

impl Table {
    pub fn table(&self) -> solver::Table {
        self.judge.table().clone()
    }
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (variant = None, *, file = None, memory = None))]
    fn new(
        py: Python<'_>,
        variant: Option<Rules>,
        file: Option<PathBuf>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        let variant = Rules::or_classic(variant);
        let table = interrupt::run(py, memory, |options| match &file {
            Some(path) => solver::Table::open(path, &variant).map_err(bad_value),
            None => solver::Table::solve_with(&variant, options).map_err(unsolved),
        })?;
        let file = file.map(std::path::absolute).transpose()?;
        Ok(Self { judge: Judge::new(&table), file, memory })
    }

    /// Its rules.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.judge.table().variant().clone())
    }

    /// `total`, `win`, `loss` and `draw` over all arrangements with every stone on the board.
    /// `None` where the table holds only what play can reach.
    #[getter]
    fn counts(&self) -> Option<BTreeMap<&'static str, u64>> {
        let counts =
            self.judge.table().has_all_arrangements().then(|| self.judge.table().counts())?;
        let figures = [counts.total(), counts.win, counts.loss, counts.draw];
        Some(["total", "win", "loss", "draw"].into_iter().zip(figures).collect())
    }

    /// The start's value and the counts of what play can reach, as `ponghauki solve --json` has them.
    #[pyo3(signature = (*, memory = None))]
    fn summary<'py>(&self, py: Python<'py>, memory: Option<u64>) -> PyResult<Bound<'py, PyAny>> {
        let table = self.table();
        let summary = interrupt::run(py, memory, |options| {
            Summary::whole(&table, options).map_err(unsolved)
        })?;
        from_json(py, &serde_json::json!(SummaryJson::from(&summary)).to_string())
    }

    /// The value for the side to move, under the draw rules and with the game's history.
    fn value(&mut self, game: &Game) -> PyResult<Value> {
        let (value, proven) = self.judge.value(&game.0).map_err(bad_value)?;
        Ok(Value { value, proven })
    }

    /// Each legal move with its value as its player sees it, the best first.
    fn move_values<'py>(&mut self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyDict>> {
        let mut moves = Vec::new();
        let proven = self.judge.moves(&game.0, &mut moves).map_err(bad_value)?;
        moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        moves
            .into_iter()
            .map(|(next, value)| (game.text(next), Value { value, proven }))
            .into_py_dict(py)
    }

    /// Asks `policy` in every position that play can reach and that offers a wrong move.
    ///
    /// It gets a `Game` with no history and no draw rules, and returns a move or a dict of moves
    /// and their weights.
    #[pyo3(signature = (policy, *, memory = None))]
    fn measure(
        table: &Bound<'_, Self>,
        policy: &Bound<'_, PyAny>,
        memory: Option<u64>,
    ) -> PyResult<Measurement> {
        // The policy may well ask this table, so it is not borrowed meanwhile.
        let table = table.try_borrow()?.table();
        measure(&table, policy, memory)
    }

    /// Writes the file that `Table(variant, file=path)` and `ponghauki --table` read. Without
    /// `force`, it replaces no file but a table.
    #[pyo3(signature = (path, *, force = false))]
    fn save(table: &Bound<'_, Self>, path: PathBuf, force: bool) -> PyResult<()> {
        let (py, table) = (table.py(), table.try_borrow()?.table());
        file::check_target(&path, Kind::TABLE, force).map_err(|why| match why {
            TargetError::OtherKind(_) => {
                PyFileExistsError::new_err(format!("{why}, or pass force=True"))
            }
            why => PyOSError::new_err(why.to_string()),
        })?;
        interrupt::run(py, None, |options| {
            Ok(file::replace(&path, |out| table.write_to(out, options))?)
        })
    }

    #[staticmethod]
    fn _restore(
        py: Python<'_>,
        variant: Rules,
        file: Option<PathBuf>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        Self::new(py, Some(variant), file, memory)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, (self.variant(), &self.file, self.memory))
    }

    /// The values never change, so a copy shares them.
    fn __copy__(&self) -> Self {
        Self { judge: Judge::new(self.judge.table()), file: self.file.clone(), memory: self.memory }
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.__copy__()
    }

    fn __repr__(&self) -> String {
        format!("<Table of {:?}>", self.judge.table().variant().name())
    }
}

//! The lab's questions, answered as the commands' JSON.

use ponghauki_lab::{
    Check, CheckOptions, Comparison, LabError, Odds, OddsOptions, Scope, Statement,
};
use ponghauki_solver::{Level, SolveOptions, TablePolicy};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{bad_value, unsolved};
use crate::interrupt;
use crate::player::table_or_warning;
use crate::variant::{Rules, from_json};

/// The losing shapes and changed positions that a comparison lists.
const LISTED: usize = 20;

/// Proves a named `property`, or the expression `that`, over every legal game, or finds the
/// shortest game that breaks it. `holds` is `None` where `work` allowed neither.
#[pyfunction]
#[pyo3(signature = (property = None, variant = None, *, that = None, all = false, work = None, memory = None))]
pub fn check<'py>(
    py: Python<'py>,
    property: Option<&str>,
    variant: Option<Rules>,
    that: Option<String>,
    all: bool,
    work: Option<u64>,
    memory: Option<u64>,
) -> PyResult<Bound<'py, PyAny>> {
    let statement = match (property, that) {
        (Some(name), None) => Statement::Named(name.parse().map_err(bad_value)?),
        (None, Some(expression)) => Statement::That(expression),
        _ => return Err(PyTypeError::new_err("give either a property or an expression as `that`")),
    };
    let variant = Rules::or_classic(variant);
    let scope = if all { Scope::All } else { Scope::Reachable };
    let options =
        CheckOptions::default().scope(scope).work(work.unwrap_or(CheckOptions::DEFAULT_WORK));
    let check = interrupt::run(py, memory, |limits| {
        Check::prove(&statement, &variant, None, &options.within(*limits)).map_err(
            |why| match why {
                LabError::Solve(why) => unsolved(why),
                why => bad_value(why),
            },
        )
    })?;
    from_json(py, &check.to_json(&variant, &statement).to_string())
}

fn read_levels(x: &str, o: &str) -> PyResult<[Level; 2]> {
    Ok([x.parse().map_err(bad_value)?, o.parse().map_err(bad_value)?])
}

/// The chance of each result between two levels: `exact` if `work` allows, and else a sample.
#[pyfunction]
#[pyo3(signature = (x, o, variant = None, *, work = None, seed = 0, memory = None))]
pub fn odds<'py>(
    py: Python<'py>,
    x: &str,
    o: &str,
    variant: Option<Rules>,
    work: Option<u64>,
    seed: u64,
    memory: Option<u64>,
) -> PyResult<Bound<'py, PyAny>> {
    let (levels, variant) = (read_levels(x, o)?, Rules::or_classic(variant));
    let tables = TablePolicy::default().memory(memory.unwrap_or(SolveOptions::DEFAULT_MEMORY));
    let needs_table = levels.iter().any(|level| level.uses_table());
    let table = if needs_table { table_or_warning(py, &tables, &variant)? } else { None };
    let odds = interrupt::run(py, memory, |&limits| {
        let usual = OddsOptions::default();
        let options = OddsOptions { work: work.unwrap_or(usual.work), seed, limits, ..usual };
        Odds::new(&variant, table.as_ref(), levels, &options).map_err(bad_value)
    })?;
    from_json(py, &odds.to_json(&variant, levels).to_string())
}

/// Two sets of rules side by side, with the odds of the levels `x` and `o` under each.
#[pyfunction]
#[pyo3(signature = (base, other, *, x = "random", o = "random", memory = None))]
pub fn compare<'py>(
    py: Python<'py>,
    base: Rules,
    other: Rules,
    x: &str,
    o: &str,
    memory: Option<u64>,
) -> PyResult<Bound<'py, PyAny>> {
    let levels = read_levels(x, o)?;
    let json = interrupt::run(py, memory, |limits| {
        let options = OddsOptions { limits: *limits, ..Default::default() };
        let comparison =
            Comparison::new(&base.0, None, levels, LISTED, &options).map_err(unsolved)?;
        Ok(comparison.to_json(&comparison.with(&other.0, None, limits).map_err(unsolved)?))
    })?;
    from_json(py, &json.to_string())
}

//! Why a question has no answer.

use ponghauki_solver::{SolveError, Stopped, TableError};

use crate::expression::ExpressionError;

/// Why a check, a sweep or a selection has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// The work exceeds its memory or its budget, or a table has failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// An expression has a mistake.
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    /// A sweep is too large.
    #[error("the sweep has {} combinations of edits, and the limit is {}", amount(*combinations), amount(*most))]
    TooManyEdits {
        /// Its combinations, before those that are alike are merged.
        combinations: u128,
        /// Those allowed.
        most: u128,
    },
    /// A figure to select by could not be had.
    #[error("{figure} is not known for {rules}")]
    Unmeasured {
        /// The name of the figure.
        figure: &'static str,
        /// The name of the rules.
        rules: String,
    },
}

fn amount(count: u128) -> String {
    count.try_into().map_or_else(|_| format!("{:.2e}", count as f64), ponghauki_formats::grouped)
}

impl From<TableError> for LabError {
    fn from(error: TableError) -> Self {
        Self::Solve(error.into())
    }
}

impl From<Stopped> for LabError {
    fn from(why: Stopped) -> Self {
        Self::Solve(why.into())
    }
}

//! Why a question has no answer.

use ponghauki_solver::{SolveError, Stopped, TableError};

use crate::{ExpressionError, Sweep};

/// Why a check or a sweep has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// The work exceeds its memory or its budget, or a table has failed.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// An expression has a mistake.
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    /// A sweep has more than [`Sweep::MOST_TRIALS`] different sets of rules.
    #[error("the sweep is too large; it can try {} sets of rules", Sweep::MOST_TRIALS)]
    TooManyTrials,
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

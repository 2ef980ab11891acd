//! Why a survey has no result.

use ponghauki_formats::Fault;
use ponghauki_solver::{SolveError, Stopped};

/// Why a survey has no result. A board that was read has its `line`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// A line is no board, or the stones or the rules do not fit on it.
    #[error(transparent)]
    Input(#[from] Fault),
    /// A board, or the list of all of them, is too large.
    #[error("{}too much to survey", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    TooLarge {
        /// The line of the board.
        line: Option<usize>,
        /// What it would need.
        source: SolveError,
    },
    /// The budget has ended the work.
    #[error(transparent)]
    Stopped(Stopped),
}

impl SurveyError {
    pub(super) fn of(line: Option<usize>, source: SolveError) -> Self {
        match source {
            SolveError::Stopped(why) => Self::Stopped(why),
            source => Self::TooLarge { line, source },
        }
    }

    pub(super) fn misfit(line: Option<usize>, why: String) -> Self {
        Self::Input(line.map_or_else(|| Fault::new(&why), |line| Fault::on_line(line, &why)))
    }
}

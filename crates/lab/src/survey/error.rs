//! Why a survey has no result.

use ponghauki_formats::Fault;
use ponghauki_rules::VariantError;
use ponghauki_solver::{SolveError, Stopped};

/// Why a survey has no result. A board that was read has its `line`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// A line is no board.
    #[error(transparent)]
    Input(#[from] Fault),
    /// The stones do not fit on a board.
    #[error("{}{} and {} stones do not fit on {points} points; use fewer stones", at(*line), stones[0], stones[1])]
    TooManyStones {
        /// The line of the board.
        line: Option<usize>,
        /// The stones of x and o.
        stones: [usize; 2],
        /// The points of the board.
        points: usize,
    },
    /// The rules cannot be played on a board.
    #[error("{}these rules do not fit the board", at(*line))]
    Rules {
        /// The line of the board.
        line: Option<usize>,
        /// Why not.
        source: VariantError,
    },
    /// A board, or the list of all of them, is too large.
    #[error("{}too much to survey", at(*line))]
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
}

fn at(line: Option<usize>) -> String {
    line.map_or(String::new(), |line| format!("line {line}: "))
}

//! How much of a statement is proven so far.

use ponghauki_solver::{SolveError, SolveOptions, Stopped};

use super::counterexample::Counterexample;
use crate::error::LabError;

/// The two bounds on the length of a shortest counterexample.
pub(super) struct Proof {
    pub unproven_from: u64,
    pub counterexample: Option<Counterexample>,
}

impl Proof {
    pub fn shortest(&self) -> u64 {
        let moves = self.counterexample.as_ref().and_then(|found| found.moves.as_ref());
        moves.map_or(u64::MAX, |moves| moves.len() as u64)
    }

    pub fn is_complete(&self) -> bool {
        self.unproven_from >= self.shortest()
    }
}

/// `None` if a step has used up its own work or memory, while `limits` allow more.
pub(super) fn unless_out_of_work<T>(
    result: Result<T, LabError>,
    limits: &SolveOptions,
) -> Result<Option<T>, LabError> {
    limits.current_budget().check()?;
    match result {
        Err(LabError::Solve(
            SolveError::Stopped(Stopped::OutOfWork)
            | SolveError::Outgrown { .. }
            | SolveError::OverBudget { .. },
        )) => Ok(None),
        result => result.map(Some),
    }
}

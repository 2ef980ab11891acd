//! Sharing the work allowed among the steps that close a proof.

use ponghauki_solver::{SolveError, SolveOptions, Stopped};

use super::Counterexample;
use super::detours::try_detours;
use super::distances::Distances;
use super::histories::Histories;
use super::positions::Suspects;
use super::tester::Tester;
use crate::LabError;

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

    /// Each step may take a share of the work that those before it have left.
    pub fn complete(
        &mut self,
        tester: &mut Tester,
        suspects: &Suspects,
        work: u64,
        limits: &SolveOptions,
    ) -> Result<(), LabError> {
        if self.is_complete() {
            return Ok(());
        }
        let (whole, quiet) = (limits.current_budget().with_work(work), limits.progress(&|_| ()));
        let share = |parts: u64| {
            limits.report(whole.spent(), work);
            whole.with_work(whole.work_left() / parts)
        };
        let distances =
            unless_out_of_work(Distances::new(tester, &quiet.budget(&share(3))), limits)?;
        let mut histories = Histories { risks: suspects.risks(tester), tester, distances };
        unless_out_of_work(histories.search(self, &quiet.budget(&share(2))), limits)?;
        for suspect in suspects.promising() {
            if !self.is_complete() && whole.work_left() > 0 {
                unless_out_of_work(
                    try_detours(tester, suspect, self, &quiet.budget(&share(1))),
                    limits,
                )?;
            }
        }
        Ok(())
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

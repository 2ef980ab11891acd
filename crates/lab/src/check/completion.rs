//! Sharing the work allowed among the steps that complete a proof.

use ponghauki_solver::SolveOptions;

use super::detours::try_detours;
use super::distances::Distances;
use super::histories::Histories;
use super::positions::Suspects;
use super::proof::{Proof, unless_out_of_work};
use super::tester::Tester;
use crate::error::LabError;

impl Proof {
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

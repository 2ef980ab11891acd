//! Checking one program's protocol and rules, and saying what to fix.

mod candidate;
mod checks;
mod samples;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use ponghauki_rules::Variant;
use ponghauki_solver::Budget;

use crate::channel::Context;
use crate::entrant::{Kind, distinct_names};
use crate::parallel::map_in_parallel;
use crate::runner::Runner;
use crate::{ArenaError, Control, Entrant};
use candidate::Candidate;
pub use candidate::Grade;
use checks::CHECKS;
pub use checks::Check;

/// The settings for checking programs.
#[derive(Clone, Debug)]
pub struct Conformance {
    /// The rules that they should know or accept.
    pub variant: Variant,
    /// The margin and the deadlines. The checks choose their own limits.
    pub control: Control,
    /// Cancelling it ends the work, so that checks may be missing.
    pub budget: Budget,
}

impl Conformance {
    /// Runs each check on a new process, and calls `report` after each. A program that does not
    /// start gets no further check.
    ///
    /// # Errors
    /// If the entrant is a built-in level, or there is no such program.
    pub fn check(
        &self,
        entrant: &Entrant,
        mut report: impl FnMut(&Check),
    ) -> Result<Vec<Check>, ArenaError> {
        self.control.check()?;
        let Kind::Program(program) = &entrant.kind else {
            let why = "a built-in level speaks no protocol; name a program's command line";
            return Err(ArenaError::Setting(why.to_owned()));
        };
        let context = Context::new(&entrant.label(), &self.budget, 0);
        let (variant, control, mut done) = (&self.variant, self.control, Vec::new());
        let runner = Runner::new(program, variant, control, context);
        for check in CHECKS {
            let (step, result) = match runner.launch(0, done.is_empty()) {
                Ok(bot) => (check, (check.run)(&mut Candidate { bot, variant, control })),
                Err(failure) => (&CHECKS[0], Err(failure.into())),
            };
            let Some(mut graded) = step.grade(result)? else { break };
            if let Some(it) = program.submitted().filter(|it| !it.passed_over.is_empty())
                && done.is_empty()
                && graded.grade == Grade::Pass
            {
                (graded.grade, graded.detail) = (Grade::Warn, format!("it runs {it}"));
                graded.fix =
                    Some("if that is the wrong file, remove it; or else remove the others");
            }
            let is_last = step.name == CHECKS[0].name && graded.grade == Grade::Fail;
            report(&graded);
            done.push(graded);
            if is_last {
                break;
            }
        }
        Ok(done)
    }

    /// Checks several, `at_once` at a time, and tells `report` how many have ended. Each gives its
    /// player's name and checks. A program that does not exist fails its first check.
    ///
    /// # Errors
    /// If an entrant is a built-in level, or the system or its sandbox refuses.
    pub fn check_all(
        &self,
        entrants: &[Entrant],
        at_once: NonZeroUsize,
        report: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<(String, Vec<Check>)>, ArenaError> {
        let ended = AtomicU64::new(0);
        let checks = map_in_parallel(entrants, at_once, |entrant| {
            let checks = self.check(entrant, |_| {});
            report(ended.fetch_add(1, Ordering::Relaxed) + 1);
            match checks {
                Err(ArenaError::Launch { why: detail, .. }) => {
                    let fix = Some("correct its command");
                    Ok(vec![Check { name: CHECKS[0].name, grade: Grade::Fail, detail, fix }])
                }
                other => other,
            }
        })?;
        Ok(distinct_names(entrants).into_iter().zip(checks).collect())
    }
}

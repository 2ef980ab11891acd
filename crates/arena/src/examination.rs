//! Checking one program's protocol and rules, and saying what to fix.

mod candidate;
mod checks;
mod samples;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use ponghauki_rules::Variant;
use serde::Serialize;

use crate::bot::Launch;
use crate::channel::RunContext;
use crate::entrant::{Kind, distinct_names};
use crate::parallel::map_in_parallel;
use crate::{ArenaError, Control, Entrant};
use candidate::Candidate;
use checks::CHECKS;

/// How a check went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// All is well.
    Pass,
    /// The program can play in a tournament here, but other runners may stumble.
    Warn,
    /// The program would forfeit games, or has the rules wrong.
    Fail,
}

/// One check and its result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// One word for what was checked.
    pub name: &'static str,
    /// How it went.
    pub grade: Grade,
    /// What was seen.
    pub detail: String,
    /// What to change, unless it passed.
    pub fix: Option<&'static str>,
}

impl Check {
    /// The names of all checks, in their order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CHECKS.iter().map(|check| check.name)
    }
}

/// The settings for checking a program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Examination {
    /// The rules that it should know or accept.
    pub variant: Variant,
    /// The program.
    pub entrant: Entrant,
    /// The margin and the deadlines. The checks choose their own limits.
    pub control: Control,
    /// Setting it ends the examination.
    pub stop: Arc<AtomicBool>,
}

impl Examination {
    /// An examination with a tournament's default deadlines.
    pub fn new(variant: &Variant, entrant: Entrant) -> Self {
        Self {
            variant: variant.clone(),
            entrant,
            control: Control::default(),
            stop: Arc::default(),
        }
    }

    /// Runs each check on a new process, and calls `report` after each. A program that does not
    /// start gets no further check.
    ///
    /// # Errors
    /// If the entrant is a built-in level, or there is no such program.
    pub fn run(&self, mut report: impl FnMut(&Check)) -> Result<Vec<Check>, ArenaError> {
        self.control.check()?;
        let Kind::Program(program) = &self.entrant.kind else {
            let why = "a built-in level speaks no protocol; name a program's command line";
            return Err(ArenaError::Setting(why.to_owned()));
        };
        let (name, mut done) = (&self.entrant.label(), Vec::new());
        let (rules, patience) = (&self.variant, self.control.startup_timeout);
        let context = RunContext { stop: &self.stop, log: None };
        let launch = Launch { program, name, rules, patience, context };
        for check in CHECKS {
            let started = if done.is_empty() { launch.start_on_trial() } else { launch.start(0) };
            let (step, result) = match started {
                Ok(bot) => (check, (check.run)(&mut Candidate { bot, examination: self })),
                Err(failure) => (&CHECKS[0], Err(failure.into())),
            };
            let Some(graded) = step.grade(result)? else { break };
            let is_last = step.name == CHECKS[0].name && graded.grade == Grade::Fail;
            report(&graded);
            done.push(graded);
            if is_last {
                break;
            }
        }
        Ok(done)
    }

    /// Runs several, `at_once` at a time, and tells `report` how many have ended. Each gives its
    /// player's name and checks. A program that does not exist fails its first check.
    ///
    /// # Errors
    /// If an entrant is a built-in level, or the system or its sandbox refuses.
    pub fn run_all(
        all: &[Self],
        at_once: NonZeroUsize,
        report: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<(String, Vec<Check>)>, ArenaError> {
        let ended = AtomicU64::new(0);
        let checks = map_in_parallel(all, at_once, |examination| {
            let checks = examination.run(|_| {});
            report(ended.fetch_add(1, Ordering::Relaxed) + 1);
            match checks {
                Err(ArenaError::Launch { why: detail, .. }) => {
                    let fix = Some("correct its command");
                    Ok(vec![Check { name: CHECKS[0].name, grade: Grade::Fail, detail, fix }])
                }
                other => other,
            }
        })?;
        let entrants: Vec<_> = all.iter().map(|it| it.entrant.clone()).collect();
        Ok(distinct_names(&entrants).into_iter().zip(checks).collect())
    }

    /// Whether it was stopped, so that checks may be missing.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

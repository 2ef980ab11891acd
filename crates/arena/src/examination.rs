//! Checking one program's protocol and rules, and saying what to fix.

mod candidate;
mod checks;
mod samples;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ponghauki_rules::Variant;
use serde::Serialize;

use crate::bot::Launch;
use crate::channel::RunContext;
use crate::entrant::Kind;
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
        let (name, mut done) = (&self.entrant.describe(true), Vec::new());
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
}

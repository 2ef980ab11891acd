//! Starting each program once before any game, to refuse a wrong path and to warn early.

use std::sync::atomic::Ordering;
use std::thread;

use super::plan::Plan;
use crate::ArenaError;
use crate::bot::{Forfeit, Launch, Offence};
use crate::channel::RunContext;
use crate::entrant::Kind;

pub(super) fn run(plan: &Plan, warn: &dyn Fn(&str)) -> Result<(), ArenaError> {
    let players: Vec<usize> = (0..plan.names.len()).collect();
    // As many programs as the games themselves will have running.
    for group in players.chunks(2 * plan.settings.concurrency.get()) {
        let answers = thread::scope(|scope| {
            let calls = group.iter().map(|&player| {
                thread::Builder::new().spawn_scoped(scope, move || call(plan, player))
            });
            let calls = calls.collect::<Result<Vec<_>, _>>()?;
            let answer = |call: thread::ScopedJoinHandle<_>| {
                call.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            calls.into_iter().map(answer).collect::<Result<Vec<Vec<String>>, ArenaError>>()
        })?;
        answers.iter().flatten().for_each(|warning| warn(warning));
    }
    Ok(())
}

/// The warnings about one player.
fn call(plan: &Plan, player: usize) -> Result<Vec<String>, ArenaError> {
    let (settings, name) = (plan.settings, &plan.names[player]);
    let program = match &settings.entrants[player].kind {
        Kind::Program(program) => program,
        Kind::Level(level) if level.uses_table() && settings.table.is_none() => {
            return Ok(vec![format!("{name} has no table, so it searches instead")]);
        }
        Kind::Level(_) => return Ok(Vec::new()),
    };
    let context = RunContext { stop: &settings.stop, log: None };
    let (rules, patience) = (&plan.variant, settings.control.startup_timeout);
    let found = Launch { program, name, rules, patience, context }.preflight()?;
    let Some(Forfeit { offence, detail, .. }) = found.forfeit else { return Ok(found.warnings) };
    if offence == Offence::Hang {
        plan.hung_starts[player].fetch_add(1, Ordering::Relaxed);
    }
    Ok(vec![format!(
        "{name} did not start ({detail}), and loses each game for which it does not; \
         `ponghauki test-engine` says what to fix"
    )])
}

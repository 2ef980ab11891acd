//! Starting each program once before any game, to refuse a wrong path and to warn early.

use std::sync::atomic::Ordering;

use super::plan::Plan;
use crate::ArenaError;
use crate::bot::{Forfeit, Launch, Offence};
use crate::channel::RunContext;
use crate::entrant::Kind;
use crate::parallel::map_in_parallel;

pub(super) fn run(plan: &Plan, warn: &dyn Fn(&str)) -> Result<(), ArenaError> {
    let players: Vec<usize> = (0..plan.names.len()).collect();
    // As many programs as the games themselves will have running.
    let at_once = plan.settings.concurrency.saturating_add(plan.settings.concurrency.get());
    let warnings = map_in_parallel(&players, at_once, |&player| check(plan, player))?;
    warnings.iter().flatten().for_each(|warning| warn(warning));
    Ok(())
}

/// The warnings about one player.
fn check(plan: &Plan, player: usize) -> Result<Vec<String>, ArenaError> {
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

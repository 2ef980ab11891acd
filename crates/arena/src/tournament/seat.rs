//! One player as a worker runs it, with a bar for a program that keeps hanging at start-up.

use std::sync::atomic::Ordering;

use super::plan::Plan;
use crate::ArenaError;
use crate::channel::Context;
use crate::failure::{Failure, Offence};
use crate::mover::Mover;
use crate::parallel::map_in_parallel;

/// After this many hangs in a row at start-up, nobody waits for the program again.
const MOST_HUNG_STARTS: u32 = 3;

pub(super) struct Seat {
    pub player: usize,
    /// Whether it was not even started for the latest game.
    pub is_barred: bool,
    pub mover: Mover,
}

/// Starts each program once before any game, to refuse a wrong path and to warn early.
pub(super) fn preflight(plan: &Plan, warn: &(dyn Fn(&str) + Sync)) -> Result<(), ArenaError> {
    let (settings, players) = (plan.settings, Vec::from_iter(0..plan.names.len()));
    let check = |&player: &usize| {
        match Seat::new(plan, player).mover {
            Mover::Program(runner) => {
                let hung = runner.preflight(warn)?.is_some_and(|it| it.offence == Offence::Hang);
                settings.entrants[player].pass_on_notice(&plan.names[player], warn);
                plan.hung_starts[player].store(hung.into(), Ordering::Relaxed);
            }
            Mover::Level(it, _) if it.0.level().uses_table() && settings.table.is_none() => {
                warn(&format!("{} has no table, so it searches instead", plan.names[player]));
            }
            Mover::Level(..) => {}
        }
        Ok(())
    };
    // As many programs as the games themselves will have running.
    let at_once = settings.concurrency.saturating_add(settings.concurrency.get());
    map_in_parallel(&players, at_once, check).map(drop)
}

impl Seat {
    pub fn new(plan: &Plan, player: usize) -> Self {
        let (kind, table) = (&plan.settings.entrants[player].kind, plan.settings.table.as_ref());
        let mut context = Context::new(&plan.names[player], &plan.settings.budget, plan.seed);
        context.log = plan.log.get().cloned();
        let mover = Mover::new(kind, &plan.variant, table, plan.controls[player], context);
        Self { player, is_barred: false, mover }
    }

    /// Makes the player ready for game `number`.
    pub fn prepare(&mut self, plan: &Plan, number: u64, seed: u64) -> Result<(), Failure> {
        let Some(runner) = self.mover.prepare(seed) else { return Ok(()) };
        if runner.is_ready_for(number) {
            return Ok(());
        }
        let hung_starts = &plan.hung_starts[self.player];
        self.is_barred = hung_starts.load(Ordering::Relaxed) >= MOST_HUNG_STARTS;
        if self.is_barred {
            let detail = format!("it hung at start-up {MOST_HUNG_STARTS} times in a row");
            return Err(Failure::forfeit(Offence::Hang, detail));
        }
        let started = runner.start(number);
        if started.as_ref().is_err_and(|why| why.offence() == Some(Offence::Hang)) {
            hung_starts.fetch_add(1, Ordering::Relaxed);
        } else {
            hung_starts.store(0, Ordering::Relaxed);
        }
        started
    }
}

//! One player as a worker runs it: a level in this process, or a program that is restarted at need.

use std::sync::atomic::Ordering;

use ponghauki_solver::{Limits, Player};

use super::plan::Plan;
use crate::bot::{Bot, Failure, Launch, Offence};
use crate::channel::RunContext;
use crate::entrant::{Kind, Program};

/// After this many hangs in a row at start-up, nobody waits for the program again.
const MOST_HUNG_STARTS: u32 = 3;

pub(super) struct Seat<'a> {
    pub player: usize,
    pub mover: Mover<'a>,
}

pub(super) enum Mover<'a> {
    Level(Box<(Player, Limits)>),
    /// The process is missing before the first game and after a forfeit.
    Program(&'a Program, Option<Box<Bot<'a>>>),
}

impl<'a> Seat<'a> {
    pub fn new(plan: &'a Plan, player: usize) -> Self {
        let mover = match &plan.settings.entrants[player].kind {
            Kind::Program(program) => Mover::Program(program, None),
            Kind::Level(level) => {
                let mut built_in = Player::new(*level, Some(0));
                built_in.set_table(plan.settings.table.clone());
                Mover::Level(Box::new((built_in, Limits::default())))
            }
        };
        Self { player, mover }
    }

    /// Makes the player ready for game `number`.
    pub fn prepare(
        &mut self,
        plan: &'a Plan,
        context: RunContext<'a>,
        number: u64,
        dice: u64,
    ) -> Result<(), Failure> {
        let (program, running) = match &mut self.mover {
            Mover::Level(built_in) => {
                built_in.0.set_seed(Some(dice));
                return Ok(());
            }
            Mover::Program(program, running) => (*program, running),
        };
        let (control, name) = (&plan.settings.control, &plan.names[self.player]);
        if let Some(bot) = running {
            bot.channel.set_game(number);
            match bot.new_game(control.timeout) {
                // What went wrong after the last game ended costs no game.
                Err(Failure::Forfeit(..)) => *running = None,
                other => return other,
            }
        }
        let hung_starts = &plan.hung_starts[self.player];
        if hung_starts.load(Ordering::Relaxed) >= MOST_HUNG_STARTS {
            let detail = format!("it hung at start-up {MOST_HUNG_STARTS} times in a row");
            return Err(Failure::forfeit(Offence::Hang, detail));
        }
        let (rules, patience) = (&plan.variant, control.startup_timeout);
        let started = Launch { program, name, rules, patience, context }
            .start(number)
            .and_then(|mut bot| bot.new_game(control.timeout).map(|()| bot));
        if started.as_ref().is_err_and(|why| why.offence() == Some(Offence::Hang)) {
            hung_starts.fetch_add(1, Ordering::Relaxed);
        } else {
            hung_starts.store(0, Ordering::Relaxed);
        }
        started.map(|bot| *running = Some(Box::new(bot)))
    }

    /// Kills its process, so that the next game gets a new one.
    pub fn expel(&mut self) {
        if let Mover::Program(_, running) = &mut self.mover {
            *running = None;
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if let Mover::Program(_, running) = &mut self.mover
            && let Some(bot) = running.take()
        {
            bot.dismiss();
        }
    }
}

//! One player as a worker runs it: a level in this process, or a program that is restarted at need.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use ponghauki_formats::record::{MoveInfo, MoveScore};
use ponghauki_rules::{Game, Move};
use ponghauki_solver::{Limits, Player, Score, Source, Value};

use super::plan::Plan;
use crate::ArenaError;
use crate::channel::Context;
use crate::control::Clocks;
use crate::entrant::Kind;
use crate::failure::{Failure, Offence};
use crate::log::Log;
use crate::parallel::map_in_parallel;
use crate::runner::Runner;

/// After this many hangs in a row at start-up, nobody waits for the program again.
const MOST_HUNG_STARTS: u32 = 3;

pub(super) struct Seat {
    pub player: usize,
    /// Whether it was not even started for the latest game.
    pub is_barred: bool,
    mover: Mover,
}

enum Mover {
    Level(Box<(Player, Limits)>),
    Program(Box<Runner>),
}

/// Starts each program once before any game, to refuse a wrong path and to warn early.
pub(super) fn preflight(plan: &Plan, warn: &(dyn Fn(&str) + Sync)) -> Result<(), ArenaError> {
    let (settings, players) = (plan.settings, Vec::from_iter(0..plan.names.len()));
    let check = |&player: &usize| {
        match Seat::new(plan, player, &None).mover {
            Mover::Program(runner) => {
                let hung = runner.preflight(warn)?.is_some_and(|it| it.offence == Offence::Hang);
                settings.entrants[player].pass_on_notice(&plan.names[player], warn);
                plan.hung_starts[player].store(hung.into(), Ordering::Relaxed);
            }
            Mover::Level(built_in)
                if built_in.0.level().uses_table() && settings.table.is_none() =>
            {
                warn(&format!("{} has no table, so it searches instead", plan.names[player]));
            }
            Mover::Level(_) => {}
        }
        Ok(())
    };
    // As many programs as the games themselves will have running.
    let at_once = settings.concurrency.saturating_add(settings.concurrency.get());
    map_in_parallel(&players, at_once, check).map(drop)
}

impl Seat {
    pub fn new(plan: &Plan, player: usize, log: &Option<Arc<Log>>) -> Self {
        let mover = match &plan.settings.entrants[player].kind {
            Kind::Program(program) => {
                let context = Context::new(&plan.names[player], &plan.settings.budget);
                let context = Context { log: log.clone(), seed: plan.seed, ..context };
                Mover::Program(
                    Runner::new(program, &plan.variant, plan.controls[player], context).into(),
                )
            }
            Kind::Level(level) => {
                let mut built_in = Player::new(*level, Some(0));
                built_in.set_budget(plan.budget());
                built_in.set_table(plan.settings.table.clone());
                Mover::Level(Box::new((built_in, Limits::default())))
            }
        };
        Self { player, is_barred: false, mover }
    }

    /// Makes the player ready for game `number`.
    pub fn prepare(&mut self, plan: &Plan, number: u64, seed: u64) -> Result<(), Failure> {
        let runner = match &mut self.mover {
            Mover::Level(built_in) => {
                built_in.0.set_seed(Some(seed));
                return Ok(());
            }
            Mover::Program(runner) => runner,
        };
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

    pub fn take_processor_time(&mut self) -> Option<u64> {
        if let Mover::Program(runner) = &mut self.mover {
            runner.take_processor_time()
        } else {
            None
        }
    }

    /// Makes its move in `game`.
    #[inline]
    pub fn play(
        &mut self,
        plan: &Plan,
        game: &mut Game,
        clocks: &mut Clocks,
    ) -> Result<MoveInfo, Failure> {
        let (side, mut info) = (game.position().turn(), MoveInfo::default());
        let chosen = match (&mut self.mover, forced_move(game)) {
            (Mover::Program(runner), _) => return runner.play(game, clocks),
            (Mover::Level(_), Some(only)) => only,
            (Mover::Level(built_in), None) => {
                let (player, limits) = &mut **built_in;
                clocks.limit(side, limits);
                let choice = player.choose(game, limits, &mut ())?.ok_or(Failure::Stopped)?;
                (info.score, info.depth) = match &choice.source {
                    Source::Table(score) => (Some(recorded(*score)), None),
                    Source::Search(report) => (Some(recorded(report.score())), Some(report.depth)),
                    _ => (None, None),
                };
                choice.chosen
            }
        };
        // A search that was cut short may have changed the move.
        if plan.is_stopped() {
            return Err(Failure::Stopped);
        }
        game.play(chosen).expect("a level plays legal moves");
        Ok(info)
    }
}

/// The only legal move, if there is just one.
#[inline]
fn forced_move(game: &Game) -> Option<Move> {
    let mut moves = game.moves();
    moves.next().filter(|_| moves.next().is_none())
}

fn recorded(score: Score) -> MoveScore {
    match score {
        Score::Exact(Value::Win(plies)) => MoveScore::Mate(plies.into()),
        Score::Exact(Value::Loss(plies)) => MoveScore::Mate(-i64::from(plies)),
        Score::Exact(Value::Draw) => MoveScore::Estimate(0),
        Score::Estimate(points) => MoveScore::Estimate(points.into()),
    }
}

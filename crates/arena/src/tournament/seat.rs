//! One player as a worker runs it: a level in this process, or a program that is restarted at need.

use std::sync::atomic::Ordering;

use ponghauki_formats::record::{MoveInfo, MoveScore};
use ponghauki_rules::{Game, Move};
use ponghauki_solver::{Limits, Player, Score, Source, Value};

use super::plan::Plan;
use crate::bot::{Bot, Failure, Launch, Offence};
use crate::channel::RunContext;
use crate::control::Clocks;
use crate::entrant::{Kind, Program};

/// After this many hangs in a row at start-up, nobody waits for the program again.
const MOST_HUNG_STARTS: u32 = 3;

pub(super) struct Seat<'a> {
    pub player: usize,
    /// Whether it was not even started for the latest game.
    pub is_barred: bool,
    mover: Mover<'a>,
}

enum Mover<'a> {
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
                built_in.set_budget(plan.budget());
                built_in.set_table(plan.settings.table.clone());
                Mover::Level(Box::new((built_in, Limits::default())))
            }
        };
        Self { player, is_barred: false, mover }
    }

    /// Makes the player ready for game `number`.
    pub fn prepare(
        &mut self,
        plan: &'a Plan,
        context: RunContext<'a>,
        number: u64,
        seed: u64,
    ) -> Result<(), Failure> {
        let (program, running) = match &mut self.mover {
            Mover::Level(built_in) => {
                built_in.0.set_seed(Some(seed));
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
        self.is_barred = hung_starts.load(Ordering::Relaxed) >= MOST_HUNG_STARTS;
        if self.is_barred {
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
            (Mover::Program(_, running), _) => {
                let bot = running.as_mut().expect("it was prepared");
                let answer = bot.play(game, clocks.go(side), clocks.allowance(side))?;
                clocks.charge(side, answer.elapsed);
                (info.time, info.depth) = (Some(answer.elapsed), answer.depth);
                info.score = answer.score.map(recorded);
                return Ok(info);
            }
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
        // A search that the stop flag cut short may have changed the move.
        if plan.is_stopped() {
            return Err(Failure::Stopped);
        }
        game.play(chosen).expect("a level plays legal moves");
        Ok(info)
    }

    /// Kills its process, so that the next game gets a new one.
    pub fn expel(&mut self) {
        if let Mover::Program(_, running) = &mut self.mover {
            *running = None;
        }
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

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if let Mover::Program(_, running) = &mut self.mover
            && let Some(bot) = running.take()
        {
            bot.dismiss();
        }
    }
}

//! Playing one game: the rules decide what is legal and who won, and the clocks who is late.

use ponghauki_formats::GameResult;
use ponghauki_formats::record::Record;
use ponghauki_rules::{Game, Side};
use ponghauki_solver::Observer;

use super::judge::forced_move;
use super::plan::Plan;
use super::seat::{Mover, Seat};
use crate::ArenaError;
use crate::bot::{Failure, Forfeit};
use crate::channel::RunContext;
use crate::control::Clocks;

/// Where repetition is the only draw rule, a large board can go on almost for ever.
const LONGEST_UNLIMITED_GAME: usize = 10_000;

/// Plays games one after another, and keeps its players and its memory between them.
pub(super) struct Referee<'a> {
    plan: &'a Plan<'a>,
    context: RunContext<'a>,
    /// x and o.
    seats: [Seat<'a>; 2],
    record: Record,
}

impl Observer for &Plan<'_> {
    fn should_stop(&mut self) -> bool {
        self.is_stopped()
    }
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan, context: RunContext<'a>) -> Self {
        let players = plan.pairings[0];
        let names = players.map(|player| plan.names[player].clone());
        Self {
            plan,
            context,
            seats: players.map(|player| Seat::new(plan, player)),
            record: Record::new(names, Game::new(&plan.variant)),
        }
    }

    /// The record of the game with this index, or `None` if the run was stopped during it.
    pub fn play(&mut self, index: u64) -> Result<Option<&mut Record>, ArenaError> {
        self.set_up(index);
        let (winner, reason, detail) = match (self.play_out(index), self.record.game.outcome()) {
            (Ok(()), Some(end)) => (end.winner, end.reason.name(), String::new()),
            (Ok(()), None) => {
                (None, "too-long", format!("{LONGEST_UNLIMITED_GAME} plies were played"))
            }
            (Err((side, Failure::Forfeit(Forfeit { offence, detail, .. }))), _) => {
                let seat = &mut self.seats[side.index()];
                seat.expel();
                if let Some(log) = self.context.log {
                    let text = format!("forfeits ({}): {detail}", offence.name());
                    log.write(index + 1, &self.plan.names[seat.player], '#', &text);
                }
                (Some(!side), offence.name(), detail)
            }
            (Err((_, Failure::Stopped)), _) => return Ok(None),
            (Err((_, Failure::Fatal(error))), _) => return Err(*error),
        };
        (self.record.result, self.record.detail) = (GameResult::of_winner(winner), detail);
        reason.clone_into(&mut self.record.reason);
        // A search that the stop flag cut short may have changed the game.
        Ok((!self.plan.is_stopped()).then_some(&mut self.record))
    }

    fn set_up(&mut self, index: u64) {
        let (plan, record, fixture) = (self.plan, &mut self.record, self.plan.fixture(index));
        let [x, o] = fixture.players;
        if self.seats[0].player == o || self.seats[1].player == x {
            self.seats.swap(0, 1);
        }
        for (side, player) in fixture.players.into_iter().enumerate() {
            if self.seats[side].player != player {
                self.seats[side] = Seat::new(plan, player);
            }
            record.players[side].clone_from(&plan.names[player]);
        }
        let opening = plan.opening(fixture);
        record.game.restart(opening.position);
        for &next in &opening.moves {
            record.game.play(next).expect("the plan has played every opening");
        }
        (record.number, record.book_plies) = (Some(index + 1), opening.moves.len());
    }

    fn play_out(&mut self, index: u64) -> Result<(), (Side, Failure)> {
        let plan = self.plan;
        if self.record.game.outcome().is_some() {
            return Ok(());
        }
        for (side, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let dice = plan.dice(index, side);
            seat.prepare(plan, self.context, index + 1, dice).map_err(|why| (side, why))?;
        }
        let mut clocks = Clocks::new(&plan.settings.control);
        let longest = plan.variant.max_plies().map_or(LONGEST_UNLIMITED_GAME, |_| usize::MAX);
        while self.record.game.outcome().is_none() && self.record.game.played().len() < longest {
            let side = self.record.game.position().turn();
            self.take_turn(side, &mut clocks).map_err(|why| (side, why))?;
        }
        Ok(())
    }

    #[inline]
    fn take_turn(&mut self, side: Side, clocks: &mut Clocks) -> Result<(), Failure> {
        let (mut plan, game) = (self.plan, &mut self.record.game);
        let bot = match &mut self.seats[side.index()].mover {
            Mover::Program(_, running) => running.as_mut().expect("it was prepared"),
            Mover::Level(built_in) => {
                let chosen = match forced_move(game) {
                    Some(only) => Some(only),
                    None => {
                        let (player, limits) = &mut **built_in;
                        clocks.budget(side, limits);
                        player.choose(game, limits, &mut plan)?.map(|choice| choice.chosen)
                    }
                };
                let chosen = chosen.filter(|_| !plan.is_stopped()).ok_or(Failure::Stopped)?;
                game.play(chosen).expect("a level plays legal moves");
                return Ok(());
            }
        };
        let answer = bot.play(game, clocks.go(), clocks.allowance(side))?;
        clocks.charge(side, answer.elapsed);
        Ok(())
    }
}

//! Playing one game: the rules decide what is legal and who won, and the clocks who is late.

use std::time::SystemTime;

use ponghauki_formats::GameResult;
use ponghauki_formats::record::{MoveInfo, NO_START, Record};
use ponghauki_rules::{Game, Side};

use super::fixtures::Fixture;
use super::plan::Plan;
use super::seat::Seat;
use crate::ArenaError;
use crate::control::Clocks;
use crate::failure::{Failure, Forfeit};

/// Where repetition is the only draw rule, a large board can go on almost for ever.
const LONGEST_UNLIMITED_GAME: usize = 10_000;

/// Plays games one after another, and keeps its players and its memory between them.
pub(super) struct Referee<'a> {
    plan: &'a Plan<'a>,
    /// x and o.
    seats: [Seat; 2],
    record: Record,
}

impl<'a> Referee<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let record = Record::new(Default::default(), Game::new(&plan.variant));
        Self { plan, seats: [0, 1].map(|player| Seat::new(plan, player)), record }
    }

    /// The record of a game, or `None` if the run was stopped during it.
    pub fn play(&mut self, fixture: Fixture) -> Result<Option<&mut Record>, ArenaError> {
        self.set_up(fixture);
        let forfeits = match self.play_out(fixture) {
            Ok(forfeits) => forfeits,
            Err(Failure::Fatal(error)) => return Err(*error),
            Err(_) => return Ok(None),
        };
        // Ctrl-C may have reached a bot too, and that is no forfeit.
        if self.plan.is_stopped() && forfeits.iter().any(Option::is_some) {
            return Ok(None);
        }
        for (seat, forfeit) in self.seats.iter().zip(&forfeits) {
            if let (Some(Forfeit { offence, detail, .. }), Some(log)) =
                (forfeit, self.plan.log.get())
            {
                let text = format!("forfeits ({}): {detail}", offence.name());
                log.write(fixture.index + 1, &self.plan.names[seat.player], '#', &text);
            }
        }
        let record = &mut self.record;
        record.barred = [0, 1].map(|side| forfeits[side].is_some() && self.seats[side].is_barred);
        record.details = None;
        let stderr =
            |side: usize| forfeits[side].as_ref().map(|it| it.stderr.clone()).unwrap_or_default();
        record.stderr =
            forfeits.iter().flatten().any(|it| !it.stderr.is_empty()).then(|| [0, 1].map(stderr));
        record.processor_times = self.seats.each_mut().map(|it| it.mover.take_processor_time());
        let (winner, reason, detail) = match (forfeits, record.game.outcome()) {
            ([Some(x), Some(o)], _) => {
                let [x, o] = record.details.insert([x.detail, o.detail]);
                (None, NO_START, format!("x: {x}; o: {o}"))
            }
            ([Some(x), None], _) => (Some(Side::O), x.offence.name(), x.detail),
            ([None, Some(o)], _) => (Some(Side::X), o.offence.name(), o.detail),
            (_, Some(end)) => (end.winner, end.reason.name(), String::new()),
            (_, None) => (None, "too-long", format!("{LONGEST_UNLIMITED_GAME} plies were played")),
        };
        (record.result, record.detail) = (GameResult::of_winner(winner), detail);
        reason.clone_into(&mut record.reason);
        if self.plan.settings.out.is_some() {
            let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            record.date = now.split_once('T').map(|(day, _)| day.to_owned());
            record.time_controls = Some(fixture.players.map(|it| self.plan.controls[it].in_pgn()));
        }
        Ok(Some(record))
    }

    fn set_up(&mut self, fixture @ Fixture { players: [x, o], .. }: Fixture) {
        let (plan, record) = (self.plan, &mut self.record);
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
        (record.number, record.book_plies) = (Some(fixture.index + 1), opening.moves.len());
        record.swiss_round = plan.swiss_round(fixture);
        record.move_info.clear();
        record.move_info.resize(opening.moves.len(), MoveInfo::default());
    }

    /// The forfeits of x and of o. It fails only with what is no player's fault.
    fn play_out(&mut self, fixture: Fixture) -> Result<[Option<Forfeit>; 2], Failure> {
        let (plan, record, mut forfeits) = (self.plan, &mut self.record, [None, None]);
        if record.game.outcome().is_some() {
            return Ok(forfeits);
        }
        // Both are started whatever the first does, since a win needs a player that could have played.
        for (side, seat) in Side::BOTH.into_iter().zip(&mut self.seats) {
            let seed = plan.seed_of(fixture, side);
            if let Err(failure) = seat.prepare(plan, fixture.index + 1, seed) {
                forfeits[side] = Some(failure.as_forfeit().cloned().ok_or(failure)?);
            }
        }
        let mut clocks = Clocks::new(fixture.players.map(|player| plan.controls[player]));
        let longest = plan.variant.max_plies().map_or(LONGEST_UNLIMITED_GAME, |_| usize::MAX);
        let is_recorded = plan.settings.out.is_some()
            || fixture.players.iter().any(|&it| !plan.settings.entrants[it].is_built_in());
        while forfeits.iter().all(Option::is_none)
            && record.game.outcome().is_none()
            && record.game.played().len() < longest
        {
            let side = record.game.position().turn();
            match self.seats[side].mover.play(&mut record.game, &mut clocks) {
                Ok(info) if is_recorded => record.move_info.push(info),
                Ok(_) => {}
                Err(failure) => {
                    forfeits[side] = Some(failure.as_forfeit().cloned().ok_or(failure)?)
                }
            }
        }
        Ok(forfeits)
    }
}

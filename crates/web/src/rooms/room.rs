//! The referee: two seats and their run of games, with no clock, network or disk.

use ponghauki_api::{Answer, Kind};
use ponghauki_formats::variant;
use ponghauki_rules::{Game, Side};
use serde::{Deserialize, Serialize};

use super::Token;
use crate::limits::TABLE_RULES_BYTES;

/// What a player asks for. Each names its game and ply, so a repeat cannot count twice.
pub enum Action {
    Join,
    Move(Turn),
    Resign(InGame),
    Rematch(InGame),
    /// The host sends the other player away.
    Free(InGame),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    game: u32,
    ply: usize,
    r#move: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InGame {
    game: u32,
}

/// A room as it is stored.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Record {
    /// A built-in game's name, or a variant as one line.
    pub rules: String,
    /// Seat 0 plays x in the first game, and in every other one after it.
    seats: [Option<Seat>; 2],
    /// The seat of whoever opened the room. Release 0.1 did not store it.
    pub host: Option<usize>,
    /// The game in progress, from 1.
    pub game: u32,
    moves: Vec<String>,
    resigned_seat: Option<usize>,
    /// Seconds since 1970.
    pub changed_at: u64,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Seat {
    pub token_sha256: String,
    pub wins: u32,
    pub wants_rematch: bool,
}

impl Seat {
    fn of(token: &Token) -> Self {
        Self { token_sha256: token.digest.clone(), wins: 0, wants_rematch: false }
    }
}

#[derive(Clone)]
pub struct Room {
    pub record: Record,
    pub game: Game,
}

impl Room {
    pub fn open(rules: String, side: Side, token: &Token, now: u64) -> Answer<Self> {
        if rules.len() > TABLE_RULES_BYTES {
            let message = format!("a table's rules may take up to {TABLE_RULES_BYTES} bytes");
            return Err(Kind::TooLarge.because(message));
        }
        let seats = Side::BOTH.map(|seat| (seat == side).then(|| Seat::of(token)));
        let (moves, host) = (Vec::new(), Some(side.index()));
        Self::resume(Record {
            rules,
            seats,
            host,
            game: 1,
            moves,
            resigned_seat: None,
            changed_at: now,
        })
    }

    pub fn resume(record: Record) -> Answer<Self> {
        let variant = variant::from_value(&record.rules.as_str().into(), "")?;
        let longest = variant.start().plies().saturating_add(ponghauki_api::limits::GAME_PLIES);
        let max_plies = variant.max_plies().map_or(longest, |plies| plies.min(longest));
        let mut game = Game::new(&variant.with_max_plies(max_plies));
        for text in &record.moves {
            game.play_text(text)?;
        }
        Ok(Self { record, game })
    }

    pub fn seat(&self, seat: usize) -> Option<&Seat> {
        self.record.seats[seat].as_ref()
    }

    pub fn seat_of(&self, token: &Token) -> Option<usize> {
        (0..2).find(|&seat| self.seat(seat).is_some_and(|s| s.token_sha256 == token.digest))
    }

    pub fn seat_playing(&self, side: Side) -> usize {
        side.index() ^ usize::from(self.record.game.is_multiple_of(2))
    }

    pub fn side_of(&self, seat: usize) -> Side {
        if seat == self.seat_playing(Side::X) { Side::X } else { Side::O }
    }

    pub fn resigned(&self) -> Option<Side> {
        self.record.resigned_seat.map(|seat| self.side_of(seat))
    }

    fn is_over(&self) -> bool {
        self.game.outcome().is_some() || self.resigned().is_some()
    }

    /// Changes nothing if it refuses.
    pub fn apply(&mut self, token: &Token, action: Action) -> Answer<()> {
        match action {
            Action::Join => self.join(token),
            Action::Move(it) => self.play(self.player(token, it.game)?, it.ply, &it.r#move),
            Action::Resign(InGame { game }) => self.resign(self.player(token, game)?),
            Action::Rematch(InGame { game }) => self.ask_rematch(self.player(token, game)?),
            Action::Free(InGame { game }) => self.free(self.player(token, game)?),
        }
    }

    fn free(&mut self, asker: usize) -> Answer<()> {
        if self.record.host != Some(asker) {
            return Err(Kind::NoSeat.because("only whoever opened the table can free a seat"));
        }
        self.record.seats[1 - asker] = None;
        Ok(())
    }

    fn join(&mut self, token: &Token) -> Answer<()> {
        if self.seat_of(token).is_none()
            && let Some(free) = self.record.seats.iter_mut().find(|seat| seat.is_none())
        {
            *free = Some(Seat::of(token));
        }
        Ok(())
    }

    /// The seat of `token`, if it may act in `game`.
    fn player(&self, token: &Token, game: u32) -> Answer<usize> {
        let watching =
            || Kind::NoSeat.because("you have no seat at this table, and can only watch");
        let seat = self.seat_of(token).ok_or_else(watching)?;
        require(self.seat(1 - seat).is_some(), "nobody has taken the other seat yet")?;
        require(game == self.record.game, format!("the table is at game {}", self.record.game))?;
        Ok(seat)
    }

    fn play(&mut self, seat: usize, ply: usize, text: &str) -> Answer<()> {
        let played = self.record.moves.len();
        require(ply == played, format!("the game is at ply {played}"))?;
        require(!self.is_over(), "the game is over")?;
        require(self.side_of(seat) == self.game.position().turn(), "it is not your turn")?;
        let chosen = self.game.play_text(text)?;
        self.record.moves.push(self.game.variant().move_text(chosen).to_string());
        if let Some(winner) = self.game.outcome().and_then(|outcome| outcome.winner) {
            self.count_win(self.seat_playing(winner));
        }
        Ok(())
    }

    fn resign(&mut self, seat: usize) -> Answer<()> {
        require(!self.is_over(), "the game is over")?;
        self.record.resigned_seat = Some(seat);
        self.count_win(1 - seat);
        Ok(())
    }

    fn count_win(&mut self, seat: usize) {
        self.record.seats[seat].iter_mut().for_each(|winner| winner.wins += 1);
    }

    fn ask_rematch(&mut self, seat: usize) -> Answer<()> {
        require(self.is_over(), "the game is not over")?;
        let record = &mut self.record;
        record.seats[seat].iter_mut().for_each(|asker| asker.wants_rematch = true);
        if record.seats.iter().flatten().all(|seat| seat.wants_rematch) {
            record.seats.iter_mut().flatten().for_each(|seat| seat.wants_rematch = false);
            (record.game, record.moves, record.resigned_seat) = (record.game + 1, Vec::new(), None);
            self.game.restart(self.game.variant().start());
        }
        Ok(())
    }
}

fn require(holds: bool, otherwise: impl ToString) -> Answer<()> {
    if holds { Ok(()) } else { Err(Kind::OutOfTurn.because(otherwise)) }
}

//! The questions that a program under examination can be asked.

use std::time::Duration;

use ponghauki_protocol::ugi::{Go, Query, Reply, Request};
use ponghauki_rules::Game;

use super::{Examination, Grade};
use crate::bot::{Bot, Failure, Greeting, Offence, position_line};

/// Why a check did not pass.
pub(super) enum Flaw {
    Failure(Failure),
    /// The grade, what was seen, and the cure.
    Found(Grade, String, &'static str),
}

impl From<Failure> for Flaw {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

/// Adds the lines that led to a forfeit, so that the author can type them in.
pub(super) fn in_context(failure: Failure, sent: &str) -> Failure {
    match failure {
        Failure::Forfeit(offence, detail) => {
            Failure::Forfeit(offence, format!("after `{sent}`: {detail}"))
        }
        other => other,
    }
}

/// A program that has answered `ugi` and `isready`.
pub(super) struct Candidate<'a> {
    pub bot: Bot<'a>,
    pub greeting: Greeting,
    pub examination: &'a Examination,
}

impl Candidate<'_> {
    /// Sends a game, and returns the line that it took.
    pub fn show(&mut self, game: &Game) -> String {
        let moves = game.variant().moves_text(game.played()).to_string();
        self.bot.show(game, &moves);
        position_line(game, &moves).to_string()
    }

    /// Expects exactly one legal move in a new game.
    pub fn ask_move(
        &mut self,
        game: &Game,
        go: &Go,
        allowance: (Duration, Offence),
    ) -> Result<(), Flaw> {
        let (patience, mut extra) = (self.examination.control.timeout, false);
        self.bot.new_game(patience).map_err(|why| in_context(why, "uginewgame"))?;
        let go = Request::Go(go.clone());
        let sent = format!("{}` and `{go}", self.show(game));
        self.bot.channel.send(&go);
        self.bot
            .receive_move(&mut game.clone(), allowance)
            .and_then(|()| {
                self.bot.synchronize(patience, |reply| extra |= matches!(reply, Reply::BestMove(_)))
            })
            .map_err(|why| in_context(why, &sent))?;
        if extra {
            let detail = format!("after `{sent}`: it sent `bestmove` twice");
            return Err(Flaw::Found(Grade::Fail, detail, "send one `bestmove` for each `go`"));
        }
        Ok(())
    }

    /// Its answer, or `None` if it gets to the `isready` that follows without giving one.
    pub fn ask(&mut self, query: Query) -> Result<Option<String>, Failure> {
        let mut answer = None;
        self.bot.channel.send(Request::Query(query));
        self.bot.synchronize(self.examination.control.timeout, |reply| {
            if let Reply::Response(text) = reply {
                answer = Some(text.to_owned());
            }
        })?;
        Ok(answer)
    }

    /// Expects it to exit, on the occasion that `when` names.
    pub fn exit(&mut self, when: &str) -> Result<String, Flaw> {
        if self.bot.exits(self.examination.control.timeout)? {
            return Ok(format!("it exits {when}"));
        }
        Err(Failure::Forfeit(Offence::Hang, format!("it keeps running {when}")).into())
    }
}

//! The questions that a program that is being checked can be asked.

use std::time::Duration;

use ponghauki_protocol::ugi::{Go, Query, Reply, Request};
use ponghauki_rules::{Game, Variant};
use serde::Serialize;

use crate::bot::{Bot, position_line};
use crate::control::Control;
use crate::failure::{Failure, Offence};

/// How a check went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// All is well.
    Pass,
    /// The program can play in a tournament here, but other runners may stumble.
    Warn,
    /// The program would forfeit games, or has the rules wrong.
    Fail,
}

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
pub(super) fn in_context(mut failure: Failure, sent: &str) -> Failure {
    if let Failure::Forfeit(forfeit) = &mut failure {
        forfeit.detail = format!("after `{sent}`: {}", forfeit.detail);
    }
    failure
}

/// The line that shows a game.
pub(super) fn line_of(game: &Game) -> String {
    position_line(game, &game.variant().moves_text(game.played()).to_string()).to_string()
}

/// A program that has answered `ugi` and `isready`.
pub(super) struct Candidate<'a> {
    pub bot: Bot,
    pub variant: &'a Variant,
    pub control: Control,
}

impl Candidate<'_> {
    /// Expects exactly one legal move in a new game, and returns the time that it took.
    pub fn ask_move(
        &mut self,
        game: &Game,
        go: &Go,
        allowance: (Duration, Offence),
    ) -> Result<Duration, Flaw> {
        let (patience, mut extra) = (self.control.timeout, false);
        let new_game = Request::NewGame(self.bot.dialect).to_string();
        self.bot.new_game(patience).map_err(|why| in_context(why, &new_game))?;
        let request = self.bot.go_request(game, go.clone());
        let sent = format!("{}` and `{}", line_of(game), request.spelled(self.bot.dialect));
        let after_sent = |why| in_context(why, &sent);
        let answer = self.bot.play(&mut game.clone(), go.clone(), allowance).map_err(after_sent)?;
        let on_reply = |reply: Reply| extra |= matches!(reply, Reply::BestMove(_));
        self.bot.synchronize(patience, on_reply).map_err(after_sent)?;
        if extra {
            let detail = format!("after `{sent}`: it sent `bestmove` twice");
            return Err(Flaw::Found(Grade::Fail, detail, "send one `bestmove` for each `go`"));
        }
        Ok(answer.time.unwrap_or_default())
    }

    /// Its answer, or `None` if it gets to the `isready` that follows without giving one.
    pub fn ask(&mut self, query: Query) -> Result<Option<String>, Failure> {
        let mut answer = None;
        self.bot.send(Request::Query(query));
        self.bot.synchronize(self.control.timeout, |reply| {
            if let Reply::Response(text) = reply {
                answer = Some(text.to_owned());
            }
        })?;
        Ok(answer)
    }

    /// How long is waited for something that a program need not do: 3 s of the usual 10.
    pub fn optional_timeout(&self) -> Duration {
        self.control.timeout.mul_f64(0.3)
    }

    /// Expects it to exit, on the occasion that `when` names.
    pub fn exit(&mut self, when: &str) -> Result<String, Flaw> {
        if self.bot.exits(self.optional_timeout())? {
            return Ok(format!("it exits {when}"));
        }
        Err(Failure::forfeit(Offence::Hang, format!("it keeps running {when}")).into())
    }
}

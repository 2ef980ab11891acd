//! The UGI adapter: turns requests into calls of the engine, and its answers into replies.

use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;

use ponghauki_rules::{Game, Move, excerpt};
use ponghauki_solver::{Limits, Observer};

use super::parse::listed_moves;
use super::position_cache::PositionCache;
use super::request::HELP;
use super::thinking::report_skipped;
use super::{Dialect, Reply, Request, thinking};
use crate::engine::{is_rule_option, option_key};
use crate::{Engine, Event, Input, Listener};

type Choose<'a> = &'a mut dyn FnMut(&Game, &Limits, &mut dyn Observer) -> io::Result<Move>;

pub(super) struct Bot<'a> {
    pub name: String,
    pub choose: Choose<'a>,
}

impl Bot<'_> {
    /// The other options are about the engine's own player.
    pub fn offers(option: &str) -> bool {
        is_rule_option(option) || option_key(option) == "moveoverhead"
    }
}

/// Why a request was not carried out.
enum Failure {
    /// The line is bad: it gets a note, and the session goes on.
    Refused(Box<dyn Error>),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn refused(why: impl Into<Box<dyn Error>>) -> Failure {
    Failure::Refused(why.into())
}

pub(super) struct Session<'a> {
    pub engine: Engine,
    /// Chooses the moves in the engine's place.
    pub bot: Option<Bot<'a>>,
    pub input: Input,
    pub out: &'a mut dyn Write,
    pub dialect: Dialect,
    cache: PositionCache,
    /// The runner's game is not the engine's. A runner that knows no rules and reads no notes
    /// would play on for ever, unless it is told that its game is over.
    pub position_was_refused: bool,
}

pub(crate) fn serve(engine: Engine, input: Input, out: &mut dyn Write) -> io::Result<()> {
    Session::new(engine, None, input, out).run()
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine, bot: Option<Bot<'a>>, input: Input, out: &'a mut dyn Write) -> Self {
        let (dialect, cache) = Default::default();
        Self { engine, bot, input, out, dialect, cache, position_was_refused: false }
    }

    pub fn run(mut self) -> io::Result<()> {
        loop {
            let handled = match self.input.wait() {
                Event::Line(line) => self.handle(&line),
                Event::Unreadable(why) => Err(refused(why)),
                Event::End => Ok(ControlFlow::Break(())),
            };
            match handled {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => return self.out.flush(),
                Err(Failure::Refused(why)) => self.say(Reply::Note(&format!("error: {why}")))?,
                Err(Failure::Output(error)) => return Err(error),
            }
            self.out.flush()?;
        }
    }

    fn handle(&mut self, line: &str) -> Result<ControlFlow<()>, Failure> {
        let mut skipped = Vec::new();
        let request = Request::parse(line, &mut skipped);
        report_skipped(self.out, &skipped)?;
        self.position_was_refused |= request.as_ref().is_err_and(|why| why.is_of_position);
        let request = request.map_err(refused)?;
        self.cache.note(&request);
        match request {
            Request::Greet(dialect) => self.greet(dialect)?,
            Request::IsReady => self.get_ready()?,
            Request::SetOption { name, value } => self.set_option(name, value)?,
            Request::NewGame(_) => {
                self.engine.new_game();
                self.position_was_refused = false;
            }
            Request::Position { fen, moves } => {
                self.position_was_refused = true;
                let variant = self.engine.game().variant();
                let start = fen.map_or(Ok(variant.start()), |fen| variant.parse_position(fen));
                let start = start.map_err(refused)?;
                self.cache.set_game(&mut self.engine, start, moves).map_err(refused)?;
                self.position_was_refused = false;
            }
            Request::Moves(moves) => {
                self.engine.play(listed_moves(moves)).map_err(refused)?;
                self.position_was_refused = false;
            }
            Request::Go(go) => self.go(&go)?,
            Request::Query(query) => self.answer(query)?,
            Request::Draw => self.draw()?,
            Request::Perft(depth) => {
                let game = self.engine.game();
                let nodes = game.variant().perft(game.position(), depth).map_err(refused)?;
                writeln!(self.out, "nodes {nodes}")?;
            }
            Request::Help => writeln!(self.out, "{HELP}")?,
            Request::Stop | Request::PonderHit | Request::Debug(_) => {}
            Request::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn get_ready(&mut self) -> io::Result<()> {
        let interrupts = |line: &str| {
            let request = Request::parse(line, &mut Vec::new());
            matches!(request, Ok(Request::Stop | Request::Quit))
        };
        Listener::new(&mut self.input, self.out)
            .run_until(interrupts, |observer| self.engine.prepare_briefly(observer))?;
        thinking::of_notices(self.out, &self.engine.take_notices())?;
        self.say(Reply::ReadyOk)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        if self.bot.is_some() && !Bot::offers(name) {
            return Err(refused(format!("there is no option {}", excerpt(name))));
        }
        self.engine.set_option(name, value).map_err(refused)?;
        self.position_was_refused &= !is_rule_option(name);
        Ok(())
    }

    pub fn say(&mut self, reply: Reply) -> io::Result<()> {
        writeln!(self.out, "{reply}")
    }
}

//! The UGI adapter: turns requests into calls of the engine, and its answers into replies.

use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;

use ponghauki_formats::{GameResult, diagram};
use ponghauki_rules::{Move, Side};
use ponghauki_solver::Limits;

use super::observer::{SearchObserver, WaitFor};
use super::position_cache::PositionCache;
use super::request::listed_moves;
use super::{Dialect, EMPTY, Go, Query, Reply, Request, thinking};
use crate::input::{Event, Input};
use crate::listener::Listener;
use crate::{Engine, EngineOption, NAME, OptionKind};

const HELP: &str = "\
position startpos [moves a3b2 ...]   set up a game from the start
position fen xx.oo x 0 [moves ...]   or from a position: points, side to move, plies
moves a3b2 ...                       play moves in the current game
d                                    draw the board and list the legal moves
go                                   name a move; limits: depth, nodes, movetime, mate, infinite,
                                     p1time, p2time, p1inc, p2inc, movestogo, searchmoves, ponder
stop                                 end the search and name the move
query p1turn|gameover|result         ask about the game
perft DEPTH                          count the move sequences of that length
setoption name Level value easy      set an option; `ugi` lists them
uginewgame, isready, quit            start again, wait for the engine, leave";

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

struct Session<'a> {
    engine: Engine,
    input: Input,
    out: &'a mut dyn Write,
    dialect: Dialect,
    cache: PositionCache,
}

pub(crate) fn serve(engine: Engine, input: Input, out: &mut dyn Write) -> io::Result<()> {
    let mut session = Session {
        engine,
        input,
        out,
        dialect: Dialect::default(),
        cache: PositionCache::default(),
    };
    loop {
        let handled = match session.input.wait() {
            Event::Line(line) => session.handle(&line),
            Event::Unreadable(why) => Err(refused(why)),
            Event::End => Ok(ControlFlow::Break(())),
        };
        match handled {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => return Ok(()),
            Err(Failure::Refused(why)) => session.say(Reply::Note(&format!("error: {why}")))?,
            Err(Failure::Output(error)) => return Err(error),
        }
        session.out.flush()?;
    }
}

impl Session<'_> {
    fn handle(&mut self, line: &str) -> Result<ControlFlow<()>, Failure> {
        let request = Request::parse(line).map_err(refused)?;
        self.cache.note(&request);
        match request {
            Request::Greet(dialect) => self.greet(dialect)?,
            Request::IsReady => {
                self.engine.prepare();
                self.send_notices()?;
                self.say(Reply::ReadyOk)?;
            }
            Request::SetOption { name, value } => {
                self.engine.set_option(name, value).map_err(refused)?
            }
            Request::NewGame(_) => self.engine.new_game(),
            Request::Position { fen, moves } => {
                let variant = self.engine.game().variant();
                let start = fen.map_or(Ok(variant.start()), |fen| variant.parse_position(fen));
                let start = start.map_err(refused)?;
                self.cache.set_game(&mut self.engine, start, moves).map_err(refused)?;
            }
            Request::Moves(moves) => self.engine.play(listed_moves(moves)).map_err(refused)?,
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

    fn say(&mut self, reply: Reply) -> io::Result<()> {
        writeln!(self.out, "{reply}")
    }

    fn send_notices(&mut self) -> io::Result<()> {
        self.engine.take_notices().iter().try_for_each(|notice| self.say(Reply::Note(notice)))
    }

    fn greet(&mut self, dialect: Dialect) -> io::Result<()> {
        self.dialect = dialect;
        self.say(Reply::Id { key: "name", value: NAME })?;
        self.say(Reply::Id { key: "author", value: "the ponghauki authors" })?;
        for EngineOption { name, default, kind } in self.engine.options() {
            let default = if default.is_empty() { EMPTY } else { &default };
            let details = match kind {
                OptionKind::Choice(words) => {
                    format!("combo default {default} var {}", words.join(" var "))
                }
                OptionKind::Number(range) => {
                    format!("spin default {default} min {} max {}", range.start(), range.end())
                }
                OptionKind::Text => format!("string default {default}"),
            };
            self.say(Reply::Option { name, details: &details })?;
        }
        self.say(Reply::Greeted(dialect))
    }

    fn answer(&mut self, query: Query) -> io::Result<()> {
        let (game, truth) = (self.engine.game(), |holds| if holds { "true" } else { "false" });
        self.say(Reply::Response(match query {
            Query::P1Turn => truth(game.position().turn() == Side::X),
            Query::GameOver => truth(game.outcome().is_some()),
            Query::Result => {
                game.outcome().map_or("none", |end| GameResult::of_winner(end.winner).name())
            }
        }))
    }

    fn draw(&mut self) -> io::Result<()> {
        let game = self.engine.game();
        let (variant, position) = (game.variant(), game.position());
        let mut moves: Vec<Move> = game.moves().collect();
        moves.sort_unstable();
        writeln!(self.out, "{}", diagram::draw(variant, position))?;
        writeln!(self.out, "Position: {}", variant.position_text(position))?;
        writeln!(self.out, "Status: {}", diagram::status(game))?;
        if moves.is_empty() {
            Ok(())
        } else {
            writeln!(self.out, "Moves: {}", variant.moves_text(&moves))
        }
    }

    fn go(&mut self, go: &Go) -> Result<(), Failure> {
        let (limits, wait_for) = self.limits(go)?;
        let variant = self.engine.game().variant();
        let listener = Listener::new(&mut self.input, self.out);
        let mut observer = SearchObserver::new(listener, self.dialect, variant, wait_for);
        let choice = self.engine.think(&limits, &mut observer);
        // The verdict is due at once, even where the move must wait for `stop`.
        let mut verdict = Vec::new();
        for notice in self.engine.take_notices() {
            writeln!(verdict, "{}", Reply::Note(&notice))?;
        }
        if let Some(choice) = &choice {
            thinking::of_choice(&mut verdict, self.dialect, &self.engine, choice)?;
        }
        observer.finish(&verdict)?;
        let variant = self.engine.game().variant();
        let chosen = choice.map(|choice| variant.move_text(choice.chosen).to_string());
        Ok(self.say(Reply::BestMove(chosen.as_deref()))?)
    }

    fn limits(&self, go: &Go) -> Result<(Limits, WaitFor), Failure> {
        let game = self.engine.game();
        let mut limits = go.limits(game.position().turn(), self.dialect);
        limits.overhead = self.engine.overhead();
        if !go.search_moves.is_empty() && game.outcome().is_none() {
            let mut trial = game.clone();
            for text in &go.search_moves {
                limits.only_moves.push(trial.play_text(text).map_err(refused)?);
                trial.undo();
            }
        }
        let wait_for = if go.infinite {
            WaitFor::Stop
        } else if go.ponder {
            // The clock runs from `ponderhit` on, and the observer keeps it.
            let allowed = limits.time_allowed();
            (limits.clock, limits.move_time) = (None, None);
            WaitFor::PonderHit(allowed)
        } else {
            WaitFor::Nothing
        };
        Ok((limits, wait_for))
    }
}

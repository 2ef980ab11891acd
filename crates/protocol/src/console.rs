//! The game for a person at a terminal: a line protocol in plain words.
//!
//! ```
//! use ponghauki_protocol::{Engine, console::Console};
//! use ponghauki_rules::Variant;
//!
//! let mut transcript = Vec::new();
//! let engine = Engine::new(&Variant::classic());
//! Console::new(engine, None, &mut transcript).run("a3\n".as_bytes())?;
//! assert!(String::from_utf8_lossy(&transcript).contains("x plays a3b2."));
//! # Ok::<(), std::io::Error>(())
//! ```

mod display;
mod entry;
mod help;
mod review;

use std::io::{self, BufRead, Write};

use ponghauki_formats::lines::Lines;
use ponghauki_formats::listed;
use ponghauki_formats::phrase::Voice;
use ponghauki_formats::text::printable;
use ponghauki_rules::{Game, Move, Position, Side};
use ponghauki_solver::{Limits, Score, Source, Table};

use crate::Engine;
use crate::input::Event;
use display::{rules, wrapped};
use entry::Entry;

const LONGEST_LINE: usize = 4096;
const VOICE: Voice = Voice::Terminal;
const ASK_AGAIN: &str = "Press Enter to ask it again, or type undo, new or quit.";
const WHAT_NEXT: &str = "Type new, undo or quit.";

type Lesson<'a> = &'a dyn Fn(&Table, Position) -> Option<String>;

/// Chooses a move in a game that is not over, or says why it has none.
pub type Program<'a> = &'a mut dyn FnMut(&Game) -> Result<Move, String>;

/// A game, and the next ones, between a person and the engine or between two people.
pub struct Console<'a> {
    engine: Engine,
    engine_side: Option<Side>,
    /// Plays that side in the engine's place, under this name.
    program: Option<(String, Program<'a>)>,
    out: &'a mut dyn Write,
    stone: fn(Side) -> String,
    lesson: Lesson<'a>,
    echo: bool,
    resigned: Option<Side>,
}

impl<'a> Console<'a> {
    /// Continues the engine's game, with the engine playing `engine_side`.
    pub fn new(engine: Engine, engine_side: Option<Side>, out: &'a mut dyn Write) -> Self {
        let stone = |side: Side| side.to_string();
        Self {
            engine,
            engine_side,
            program: None,
            out,
            stone,
            lesson: &|_, _| None,
            echo: false,
            resigned: None,
        }
    }

    /// Lets `choose` play the engine's side, or say why it has no move. Hints and reviews still
    /// come from the engine.
    #[must_use]
    pub fn program(self, name: &str, choose: Program<'a>) -> Self {
        Self { program: Some((printable(name), choose)), ..self }
    }

    /// Writes each side's letter with `stone`, which may add colour.
    #[must_use]
    pub fn stones(self, stone: fn(Side) -> String) -> Self {
        Self { stone, ..self }
    }

    /// Ends a review with what `lesson` makes of the position after the losing move.
    #[must_use]
    pub fn lesson(self, lesson: &'a dyn Fn(&Table, Position) -> Option<String>) -> Self {
        Self { lesson, ..self }
    }

    /// Repeats each line after its prompt, as a terminal does and a pipe does not.
    #[must_use]
    pub fn echo(self, echo: bool) -> Self {
        Self { echo, ..self }
    }

    /// Plays until `quit` or the end of `input`.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn run(mut self, input: impl BufRead) -> io::Result<()> {
        let mut lines = Lines::new(input, LONGEST_LINE);
        self.welcome()?;
        self.advance()?;
        loop {
            self.prompt()?;
            let event = Event::read(&mut lines);
            if self.echo || event == Event::End {
                writeln!(self.out, "{}", printable(event.line().unwrap_or_default()))?;
            }
            let entry = match event {
                Event::Line(line) => Entry::read(&line, &self.engine, self.is_over()),
                Event::Unreadable(why) => Err(why),
                Event::End => Ok(Entry::Quit),
            };
            match entry {
                Ok(Entry::Quit) => return self.out.flush(),
                Ok(entry) => self.execute(entry)?,
                Err(why) => writeln!(self.out, "{why}.")?,
            }
        }
    }

    fn turn(&self) -> Side {
        self.engine.game().position().turn()
    }

    fn is_over(&self) -> bool {
        self.resigned.is_some() || self.engine.game().outcome().is_some()
    }

    fn is_engines_turn(&self) -> bool {
        self.engine_side == Some(self.turn()) && !self.is_over()
    }

    fn execute(&mut self, entry: Entry) -> io::Result<()> {
        match entry {
            Entry::Nothing if self.is_engines_turn() => self.advance(),
            Entry::Nothing | Entry::Quit => Ok(()),
            Entry::Help => {
                let variant = self.engine.game().variant();
                writeln!(self.out, "{}\n\n{}", rules(variant), help::entries(variant))
            }
            Entry::Board => self.show(),
            Entry::Undo => self.undo(),
            Entry::New => {
                let first = self.engine.game().positions()[0];
                self.engine.game_mut().restart(first);
                self.resigned = None;
                self.advance()
            }
            _ if self.is_over() => writeln!(self.out, "The game is over. {WHAT_NEXT}"),
            _ if self.is_engines_turn() => writeln!(self.out, "It is not your turn. {ASK_AGAIN}"),
            Entry::Move(chosen) => {
                self.play(chosen)?;
                self.advance()
            }
            Entry::Moves => {
                let moves = self.engine.sorted_moves();
                writeln!(self.out, "Moves: {}", self.engine.game().variant().moves_text(&moves))
            }
            Entry::Hint => self.hint(),
            Entry::Resign => {
                self.resigned = Some(self.turn());
                writeln!(self.out, "{}.", self.status())?;
                self.conclude()
            }
        }
    }

    fn play(&mut self, chosen: Move) -> io::Result<()> {
        let mover = (self.stone)(self.turn());
        let game = self.engine.game_mut();
        game.play(chosen).map_err(io::Error::other)?;
        let (variant, text) = (game.variant(), game.variant().move_text(chosen));
        let victims = listed(chosen.taken().iter().map(|point| variant.point_name(point)), "and");
        match chosen.removed() {
            _ if chosen.is_pass() => writeln!(self.out, "{mover} passes."),
            _ if chosen.taken().is_empty() => writeln!(self.out, "{mover} plays {text}."),
            Some(_) => writeln!(self.out, "{mover} plays {text}: a mill, which removes {victims}."),
            None => writeln!(self.out, "{mover} plays {text} and captures {victims}."),
        }
    }

    /// Lets the engine move if it is its turn, and shows the result.
    fn advance(&mut self) -> io::Result<()> {
        if self.is_engines_turn() {
            self.out.flush()?;
            let chosen = match &mut self.program {
                Some((_, choose)) => choose(self.engine.game()).map(Some),
                None => Ok(self.engine.think(&Limits::casual(), &mut ()).map(|it| it.chosen)),
            };
            self.send_notices()?;
            match chosen {
                Ok(chosen) => chosen.map_or(Ok(()), |chosen| self.play(chosen))?,
                Err(why) => return writeln!(self.out, "{}.\n{ASK_AGAIN}", printable(&why)),
            }
        }
        self.show()?;
        if self.is_over() { self.conclude() } else { Ok(()) }
    }

    fn send_notices(&mut self) -> io::Result<()> {
        let notices = self.engine.take_notices();
        notices.iter().try_for_each(|notice| writeln!(self.out, "Note: {}.", printable(notice)))
    }

    /// Reviews the game if a person lost it.
    fn conclude(&mut self) -> io::Result<()> {
        let game = self.engine.game().clone();
        let loser = self.resigned.or(game.outcome().and_then(|end| end.winner).map(|side| !side));
        if let Some(loser) = loser.filter(|&loser| Some(loser) != self.engine_side) {
            self.out.flush()?;
            let review = self.engine.table().map(|table| review::of_loss(table, &game, loser));
            let review = review.unwrap_or_else(|| {
                let yet = if self.engine.is_solving() { " yet" } else { "" };
                format!("There is no table for this board{yet}, so the losing move is unknown.")
                    .into()
            });
            // The review itself says when there is no table.
            self.engine.take_notices();
            writeln!(self.out, "\n{}", review.text)?;
            if let Some(shape) = review.shape.filter(|shape| !shape.repeats(game.position())) {
                self.draw(shape)?;
            }
            let mistake = self.engine.table().zip(review.mistake);
            if let Some(lesson) = mistake.and_then(|(table, after)| (self.lesson)(table, after)) {
                writeln!(self.out, "\n{}\n", wrapped(&lesson))?;
            }
        }
        writeln!(self.out, "{WHAT_NEXT}")
    }

    /// Takes back a resignation, or else a person's last move and the engine's answer.
    fn undo(&mut self) -> io::Result<()> {
        if self.resigned.take().is_none() {
            let game = self.engine.game_mut();
            let before_moves = &game.positions()[..game.played().len()];
            let is_persons = |position: &Position| Some(position.turn()) != self.engine_side;
            let Some(kept) = before_moves.iter().rposition(is_persons) else {
                return writeln!(self.out, "There is no move of yours to take back.");
            };
            let taken = game.variant().moves_text(&game.played()[kept..]).to_string();
            (kept..game.played().len()).for_each(|_| _ = game.undo());
            writeln!(self.out, "Took back {taken}.")?;
        }
        self.show()
    }

    fn hint(&mut self) -> io::Result<()> {
        let Some(choice) = self.engine.advise(&Limits::casual(), &mut ()) else { return Ok(()) };
        self.send_notices()?;
        let score = match choice.source {
            Source::Table(score) => Some(score),
            Source::Search(report) => Some(report.score()),
            _ => None,
        };
        let verdict = match score {
            Some(Score::Exact(value)) => format!("with best play it is a {value}"),
            _ => "it looks best, though nothing is proven".to_owned(),
        };
        let chosen = self.engine.game().variant().move_text(choice.chosen);
        writeln!(self.out, "Try {chosen}: {verdict}.")
    }
}

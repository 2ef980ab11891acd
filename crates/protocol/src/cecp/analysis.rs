//! What the engine tells a person about a position: verdicts, hints and the legal targets.

use std::io;

use ponghauki_rules::Move;
use ponghauki_solver::{Choice, Limits, Source, Value};

use super::observer::{SearchObserver, Task};
use super::session::{Mode, Session};
use super::{Board, thinking};
use crate::{Engine, Listener};

impl Session<'_> {
    /// Gives the table's verdict, or without a table searches until the GUI says something.
    pub fn analyse(&mut self) -> io::Result<()> {
        self.mode = Mode::Analysis { due: false };
        let Some(board) = self.board() else { return Ok(()) };
        if let Some(outcome) = self.engine.game().outcome() {
            let points = thinking::points(Value::of_outcome(outcome, self.turn()));
            return self.say(format_args!("1 {points} 0 0 ({})", board.reason(outcome)));
        }
        let task = Task::Analysis { moves: self.engine.game().moves().count() };
        let mut observer =
            SearchObserver::new(Listener::new(&mut self.input, self.out), &board, task);
        let mut limits = Limits::default();
        limits.multi_pv = self.engine.multi_pv();
        let choice = self.engine.advise(&limits, &mut observer);
        self.mode = Mode::Analysis { due: observer.finish()? };
        choice.map_or(Ok(()), |choice| self.post_table_lines(&board, &limits, &choice))
    }

    /// The thinking output for a move from the table. A search has reported by itself.
    pub fn post_table_lines(
        &mut self,
        board: &Board,
        limits: &Limits,
        choice: &Choice,
    ) -> io::Result<()> {
        let Source::Table(_) = choice.source else { return Ok(()) };
        let analyses = self.engine.analyses(limits, choice);
        analyses.iter().try_for_each(|analysis| self.say(thinking::line(board, analysis)))
    }

    pub fn hint(&mut self) -> io::Result<()> {
        let Some(board) = self.board() else { return Ok(()) };
        let choice = self.until_interrupted(|engine, it| engine.advise(&Limits::casual(), it))?;
        choice.map_or(Ok(()), |c| self.say(format_args!("Hint: {}", board.move_text(c.chosen))))
    }

    /// Answers `bk` with the value of every move.
    pub fn list_values(&mut self) -> io::Result<()> {
        self.until_interrupted(Engine::await_table_briefly)?;
        match self.board().zip(self.engine.known_values().filter(|moves| !moves.is_empty())) {
            Some((board, moves)) => moves.iter().try_for_each(|&(next, value)| {
                self.say(format_args!(" {}  {value}", board.move_text(next)))
            })?,
            None => self.say(" The table has no moves for this position.")?,
        }
        self.say("")
    }

    /// Accepts a draw where the table proves that the engine cannot force a win.
    pub fn consider_draw(&mut self) -> io::Result<()> {
        let (Mode::Playing(side), Some(_)) = (self.mode, self.board()) else { return Ok(()) };
        self.until_interrupted(Engine::await_table_briefly)?;
        let best = self.engine.known_values().and_then(|moves| moves.first().copied());
        let sign = if side == self.turn() { 1 } else { -1 };
        if best.is_some_and(|(_, value)| value.sign() * sign <= 0) {
            self.say("offer draw")?;
        }
        Ok(())
    }

    /// Marks where the stone that was picked up can go: in analysis, in the colour of each move's
    /// value. The GUI refuses every other square.
    ///
    /// A capture goes to each victim first, which is marked cyan. The GUI then lifts that square.
    pub fn highlight(&mut self, square: &str) -> io::Result<()> {
        let Some(board) = self.board() else { return Ok(()) };
        // The reserve lies off the board.
        let lifted = board.read_square(square).map(|(square, _)| board.point_on(square));
        let analysing = matches!(self.mode, Mode::Analysis { .. });
        let values = if analysing { self.engine.known_values() } else { None };
        let moves: Vec<(Move, Value)> = values.unwrap_or_else(|| {
            self.engine.game().moves().map(|next| (next, Value::Draw)).collect()
        });
        let is_victim = |&point: &_| self.engine.game().position().waiter().contains(point);
        match lifted.flatten() {
            Some(point) if is_victim(&point) && !self.lifted.is_empty() => {
                self.lifted.retain(|&earlier| earlier != point);
                self.lifted.push(point);
            }
            point => self.lifted = Vec::from_iter(point),
        }
        let mark = |&(next, value): &(Move, Value)| {
            let colour = ['R', 'Y', 'G'][(value.sign() + 1) as usize];
            let begun =
                if next.from().is_some() { !self.lifted.is_empty() } else { lifted.is_none() };
            match *board.steps(next).strip_prefix(&self.lifted[..]).filter(|_| begun)? {
                [] => None,
                [last] => Some((last, colour)),
                [victim, ..] => Some((victim, 'C')),
            }
        };
        let marks: Vec<_> = moves.iter().filter_map(mark).collect();
        let colour = |point| marks.iter().find(|mark| Some(mark.0) == point).map(|mark| mark.1);
        self.say(format_args!("highlight {}", board.rows(colour)))?;
        match moves[..] {
            [(Move::PASS, _)] => self.say("telluser You must pass: click your opponent's clock."),
            _ => Ok(()),
        }
    }
}

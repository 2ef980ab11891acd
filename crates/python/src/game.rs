//! `Game`: a game in progress.

use std::fmt::Write;

use ponghauki_formats::diagram;
use ponghauki_render::Figure;
use ponghauki_rules::{self as rules, Move, Side, excerpt};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::errors::{bad_value, illegal};
use crate::pickling::{Reduced, reduce};
use crate::steps::{self, Step};
use crate::variant::{Rules, Variant};

/// How a game ended.
#[pyclass(module = "ponghauki", frozen, eq, hash, str = "{text}")]
#[derive(PartialEq, Hash)]
pub struct Outcome {
    /// `"x"`, `"o"`, or `None` for a draw.
    #[pyo3(get)]
    winner: Option<String>,
    /// `blocked`, `line`, `goal`, `captured`, `max-plies` or `repetition`.
    #[pyo3(get)]
    reason: String,
    text: String,
}

#[pymethods]
impl Outcome {
    fn __repr__(&self) -> String {
        format!("<Outcome {}>", self.text)
    }

    #[staticmethod]
    fn _restore(winner: Option<String>, reason: String, text: String) -> Self {
        Self { winner, reason, text }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        reduce::<Self>(py, (&self.winner, &self.reason, &self.text))
    }
}

/// A game under all its rules, the draw rules included. Moves are text, such as `"a3b2"`.
#[pyclass(module = "ponghauki")]
pub struct Game(pub rules::Game);

impl Game {
    pub fn text(&self, written: Move) -> String {
        self.0.variant().move_text(written).to_string()
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = None, position = None, moves = None))]
    fn new(
        variant: Option<Rules>,
        position: Option<&str>,
        moves: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let variant = Rules::or_classic(variant);
        let start = position.map_or(Ok(variant.start()), |text| variant.parse_position(text));
        let mut game = Self(rules::Game::from_position(&variant, start.map_err(bad_value)?));
        moves.iter().flatten().try_for_each(|text| game.push(text))?;
        Ok(game)
    }

    /// Its rules.
    #[getter]
    fn variant(&self) -> Variant {
        Variant(self.0.variant().clone())
    }

    /// The side to move: `"x"` or `"o"`.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.position().turn().name()
    }

    /// `x`, `o` or `.` for each point, in the order of `Variant.points`.
    #[getter]
    fn board(&self) -> String {
        let stones = Side::BOTH.map(|side| self.0.position().stones(side));
        steps::board(self.0.variant(), stones)
    }

    /// The legal moves: none once the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // One buffer for all, since allocating each text would slow a playout.
        let (list, mut text) = (PyList::empty(py), String::new());
        for legal in self.0.moves() {
            text.clear();
            write!(text, "{}", self.0.variant().move_text(legal)).map_err(bad_value)?;
            list.append(&text)?;
        }
        Ok(list)
    }

    /// Each legal move with the actions that make it, for the learning environment.
    fn _steps(&self) -> Vec<(String, Vec<Step>)> {
        let (variant, position) = (self.0.variant(), self.0.position());
        self.0.moves().map(|next| (self.text(next), steps::of(variant, position, next))).collect()
    }

    /// The moves so far.
    #[getter]
    fn move_stack(&self) -> Vec<String> {
        self.0.played().iter().map(|&played| self.text(played)).collect()
    }

    /// The stones that `"x"` or `"o"` has yet to place.
    fn hand(&self, side: &str) -> PyResult<usize> {
        let unknown = || bad_value(format!("{} is no side; use \"x\" or \"o\"", excerpt(side)));
        Ok(self.0.variant().hand(self.0.position(), Side::from_name(side).ok_or_else(unknown)?))
    }

    /// The position as text, such as `xx.oo x 0`.
    fn fen(&self) -> String {
        self.0.variant().position_text(self.0.position()).to_string()
    }

    /// Plays a move. An illegal one raises `IllegalMoveError`, and changes nothing.
    #[pyo3(signature = (text, /))]
    fn push(&mut self, text: &str) -> PyResult<()> {
        self.0.play_text(text).map(drop).map_err(illegal)
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        let last = self.0.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        Ok(self.text(last))
    }

    /// Takes back all moves.
    fn reset(&mut self) {
        self.0.restart(self.0.positions()[0]);
    }

    /// The same game with its history, to play on apart from this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|end| Outcome {
            winner: end.winner.map(|side| side.to_string()),
            reason: end.reason.name().to_owned(),
            text: end.to_string(),
        })
    }

    /// Whether it has an outcome.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The board as one self-contained SVG, which is how a notebook shows it.
    fn svg(&self) -> String {
        Figure::new(self.0.variant(), self.0.position()).to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        diagram::draw(self.0.variant(), self.0.position())
    }

    fn __repr__(&self) -> String {
        format!("<Game {:?} at {}>", self.0.variant().name(), self.fen())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.variant().plays_like(other.0.variant()) && self.0.positions() == other.0.positions()
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (Variant, String, Vec<String>)) {
        let start = self.0.variant().position_text(self.0.positions()[0]).to_string();
        (py.get_type::<Self>(), (self.variant(), start, self.move_stack()))
    }
}

//! What an expression reads, and its mistakes.

use ponghauki_rules::Point;
use rhai::Dynamic;

/// What `at` gives.
pub(super) const STONES: Kind = Kind::Words(&["x", "o", "."]);

/// A mistake in an expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {message}")]
#[non_exhaustive]
pub struct ExpressionError {
    /// Its place, counted in characters from 1.
    pub column: usize,
    /// The cause and the cure.
    pub message: String,
}

impl ExpressionError {
    pub(super) fn at(place: rhai::Position, message: impl ToString) -> Self {
        Self { column: place.position().unwrap_or(1), message: message.to_string() }
    }
}

/// A name that an expression may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<K> {
    pub text: &'static str,
    pub key: K,
    pub kind: Kind,
}

/// What the whole number that is given for a name stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Whole,
    /// The `f64` with these bits. For numbers from 0 up, the bits have the same order.
    Fraction,
    /// The text at this place.
    Words(&'static [&'static str]),
}

/// Something that an expression reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Input<K> {
    Name(K),
    At(Point),
}

pub(super) struct Use<K> {
    pub input: Input<K>,
    /// The name, or that of the point.
    pub text: String,
    pub kind: Kind,
    /// Whether it is anywhere more than compared with a constant.
    pub is_computed_with: bool,
}

impl<K> Use<K> {
    pub fn value(&self, number: i64) -> Dynamic {
        match self.kind {
            Kind::Whole => number.into(),
            Kind::Fraction => f64::from_bits(number as u64).into(),
            Kind::Words(words) => words[number as usize].into(),
        }
    }
}

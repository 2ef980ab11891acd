//! Colours that are right in a file by itself, and that a page's theme can override by class.

use maud::{Markup, html};
use ponghauki_rules::Side;
use ponghauki_solver::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    X,
    O,
    Line,
    Text,
    Paper,
    Win,
    Draw,
    Loss,
}

impl Ink {
    pub fn of_side(side: Side) -> Self {
        [Self::X, Self::O][side]
    }

    pub fn of_value(value: Value) -> Self {
        match value {
            Value::Win(_) => Self::Win,
            Value::Draw => Self::Draw,
            Value::Loss(_) => Self::Loss,
        }
    }

    pub fn fill(self, shapes: Markup) -> Markup {
        let (class, colour) = self.class_and_colour();
        html! { g class=(class) color=(colour) fill="currentColor" { (shapes) } }
    }

    pub fn stroke(self, shapes: Markup) -> Markup {
        let (class, colour) = self.class_and_colour();
        html! { g class=(class) color=(colour) stroke="currentColor" fill="none" { (shapes) } }
    }

    fn class_and_colour(self) -> (&'static str, &'static str) {
        match self {
            Self::X => ("ink-x", "#c73a2c"),
            Self::O => ("ink-o", "#235a9f"),
            Self::Line => ("ink-line", "#6b5f50"),
            Self::Text => ("ink-text", "#2b231b"),
            Self::Paper => ("ink-paper", "#fff"),
            Self::Win => ("ink-win", "#1e7040"),
            Self::Draw => ("ink-draw", "#4a4238"),
            Self::Loss => ("ink-loss", "#93235f"),
        }
    }
}

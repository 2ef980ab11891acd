//! The Universal Game Interface and its UCI spelling: typed messages for both directions.
//!
//! Each message parses from a line and displays as one, without the line end.

mod bot;
mod describe;
mod error;
mod go;
mod info;
mod observer;
mod parse;
mod position_cache;
mod reply;
mod request;
mod search;
mod session;
mod thinking;

use std::borrow::Cow;

pub use bot::run_bot;
pub use error::ParseError;
pub use go::Go;
pub use info::{Info, InfoScore};
pub use reply::Reply;
pub use request::{Query, Request};
pub(crate) use session::serve;

/// How an option's value is written when it is empty.
pub const EMPTY: &str = "<empty>";

const PASS: &str = "pass";
const UCI_PASS: &str = "0000";

/// The two spellings of the protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// `ugi`, where `mate` counts plies.
    #[default]
    Ugi,
    /// `uci`, where `mate` counts moves and a pass is `0000`.
    Uci,
}

impl Dialect {
    /// `ugi` or `uci`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
        }
    }

    /// A list of moves, or one, as this dialect writes it: UCI's pass is `0000`.
    pub fn spell(self, moves: &str) -> Cow<'_, str> {
        match self {
            Self::Uci if moves.contains(PASS) => {
                let words =
                    moves.split_whitespace().map(|it| if it == PASS { UCI_PASS } else { it });
                words.collect::<Vec<_>>().join(" ").into()
            }
            _ => moves.into(),
        }
    }
}

/// A move from either dialect, in the notation of the rules. No point can be named `0000`.
fn move_in_notation(text: &str) -> &str {
    if text == UCI_PASS { PASS } else { text }
}

/// The first word of `text`, and the rest without the white space around it.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What stands before and after the first whole word `keyword`, which ignores case.
fn split_at_word<'a>(text: &'a str, keyword: &str) -> Option<(&'a str, &'a str)> {
    let word = text.split_whitespace().find(|word| word.eq_ignore_ascii_case(keyword))?;
    let start = word.as_ptr().addr() - text.as_ptr().addr();
    Some((text[..start].trim(), text[start + word.len()..].trim()))
}

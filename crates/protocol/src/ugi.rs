//! The Universal Game Interface and its UCI spelling: typed messages for both directions.
//!
//! Each message parses from a line and displays as one, without the line end.

mod bot;
mod declaration;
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

pub use bot::run_bot;
pub use declaration::Declaration;
pub use error::ParseError;
pub use go::Go;
pub use info::{Info, InfoScore};
pub use reply::Reply;
pub use request::{Query, Request};
pub(crate) use session::serve;

/// How an option's value is written when it is empty.
pub const EMPTY: &str = "<empty>";

/// The two spellings of the protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// `ugi`, where `mate` counts plies.
    #[default]
    Ugi,
    /// `uci`, where `mate` counts moves.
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

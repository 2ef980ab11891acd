//! What an engine says to a runner.

use std::fmt;

use ponghauki_formats::text::printable;

use super::{Dialect, first_word, move_in_notation, split_at_word};

/// A line from an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// `id KEY VALUE`.
    Id {
        /// `name` or `author`.
        key: &'a str,
        /// The rest of the line.
        value: &'a str,
    },
    /// `option name NAME type DETAILS`.
    Option {
        /// The name, which may hold spaces.
        name: &'a str,
        /// What follows `type`.
        details: &'a str,
    },
    /// `ugiok` or `uciok`.
    Greeted(Dialect),
    /// `readyok`.
    ReadyOk,
    /// `response ANSWER`, with the rest of its line.
    Response(&'a str),
    /// `info string TEXT`.
    Note(&'a str),
    /// Any other `info`, with the rest of its line.
    Info(&'a str),
    /// `bestmove MOVE`, or `None` for `bestmove (none)`. A `ponder` move is dropped.
    BestMove(Option<&'a str>),
}

impl<'a> Reply<'a> {
    /// Reads one line; `None` for chatter, which a runner must ignore.
    pub fn parse(line: &'a str) -> Option<Self> {
        let (word, rest) = first_word(line);
        let (second, after) = first_word(rest);
        Some(match word {
            "bestmove" => Self::BestMove(
                Some(second).filter(|text| !["", "(none)"].contains(text)).map(move_in_notation),
            ),
            "info" if second == "string" => Self::Note(after),
            "info" => Self::Info(rest),
            "response" => Self::Response(rest),
            "readyok" => Self::ReadyOk,
            "ugiok" => Self::Greeted(Dialect::Ugi),
            "uciok" => Self::Greeted(Dialect::Uci),
            "id" => Self::Id { key: second, value: after },
            "option" if second == "name" => {
                let (name, details) = split_at_word(after, "type").unwrap_or((after, ""));
                Self::Option { name, details }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id { key, value } => write!(f, "id {key} {value}"),
            Self::Option { name, details } => {
                write!(f, "option name {name} type {}", printable(details))
            }
            Self::Greeted(dialect) => write!(f, "{}ok", dialect.name()),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Response(answer) => write!(f, "response {answer}"),
            Self::Note(text) => write!(f, "info string {}", printable(text)),
            Self::Info(text) => write!(f, "info {text}"),
            Self::BestMove(chosen) => write!(f, "bestmove {}", chosen.unwrap_or("(none)")),
        }
    }
}

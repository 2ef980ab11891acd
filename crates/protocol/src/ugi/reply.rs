//! What an engine says to a runner.

use std::fmt;

use ponghauki_formats::text::printable;

use super::{Dialect, EMPTY, Info, first_word, move_in_notation, split_at_word};
use crate::OptionKind;

/// A line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// `id name NAME`.
    Name(&'a str),
    /// `id author AUTHOR`.
    Author(&'a str),
    /// `option name NAME type …`.
    Option {
        /// The name, which may hold spaces.
        name: &'a str,
        /// What follows `default`; empty for none.
        default: &'a str,
        /// The values that it takes. An unknown type reads as text.
        kind: OptionKind,
    },
    /// `ugiok` or `uciok`.
    Greeted(Dialect),
    /// `readyok`.
    ReadyOk,
    /// `response ANSWER`, with the rest of its line.
    Response(&'a str),
    /// `info string TEXT`.
    Note(&'a str),
    /// Any other `info`.
    Info(Info<'a>),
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
            "info" => Self::Info(Info::parse(rest)),
            "response" => Self::Response(rest),
            "readyok" => Self::ReadyOk,
            "ugiok" => Self::Greeted(Dialect::Ugi),
            "uciok" => Self::Greeted(Dialect::Uci),
            "id" if second == "name" => Self::Name(after),
            "id" if second == "author" => Self::Author(after),
            "option" if second == "name" => Self::parse_option(after),
            _ => return None,
        })
    }

    fn parse_option(text: &'a str) -> Self {
        let (name, details) = split_at_word(text, "type").unwrap_or((text, ""));
        let first = |keyword| values(details, keyword).next().unwrap_or_default();
        let (kind, default) = match first_word(details).0.to_ascii_lowercase().as_str() {
            "check" => (OptionKind::Check, first("default")),
            "spin" => {
                let [min, max] = ["min", "max"].map(|bound| first(bound).parse().ok());
                (
                    OptionKind::Number(min.unwrap_or(i64::MIN)..=max.unwrap_or(i64::MAX)),
                    first("default"),
                )
            }
            "combo" => (
                OptionKind::Choice(values(details, "var").map(str::to_owned).collect()),
                first("default"),
            ),
            "button" => (OptionKind::Button, ""),
            _ => (OptionKind::Text, split_at_word(details, "default").map_or("", |it| it.1)),
        };
        Self::Option { name, default: if default == EMPTY { "" } else { default }, kind }
    }
}

/// What follows each `keyword` in an option's details, up to the next keyword.
fn values<'a>(details: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let after = move |text: &&'a str| split_at_word(text, keyword).map(|it| it.1);
    let before = |text, end| split_at_word(text, end).map_or(text, |it| it.0);
    let ends =
        if keyword == "var" { &["var", "default"][..] } else { &["var", "default", "min", "max"] };
    std::iter::successors(after(&details), after)
        .map(move |rest| ends.iter().copied().fold(rest, before))
}

impl fmt::Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "id name {name}"),
            Self::Author(author) => write!(f, "id author {author}"),
            Self::Option { name, default, kind } => {
                let default = printable(if default.is_empty() { EMPTY } else { default });
                write!(f, "option name {name} type ")?;
                match kind {
                    OptionKind::Check => write!(f, "check default {default}"),
                    OptionKind::Number(range) => {
                        write!(
                            f,
                            "spin default {default} min {} max {}",
                            range.start(),
                            range.end()
                        )
                    }
                    OptionKind::Choice(words) => {
                        write!(f, "combo default {default} var {}", words.join(" var "))
                    }
                    OptionKind::Button => f.write_str("button"),
                    OptionKind::Text => write!(f, "string default {default}"),
                }
            }
            Self::Greeted(dialect) => write!(f, "{}ok", dialect.name()),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Response(answer) => write!(f, "response {answer}"),
            Self::Note(text) => write!(f, "info string {}", printable(text)),
            Self::Info(info) => write!(f, "info{info}"),
            Self::BestMove(chosen) => write!(f, "bestmove {}", chosen.unwrap_or("(none)")),
        }
    }
}

//! What a runner or a person says to an engine.

use std::fmt;

use ponghauki_rules::excerpt;

use super::{Dialect, EMPTY, Go, first_word, split_at_word};

/// Why a line is no request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(super) String);

/// A question about the current game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// Is x to move?
    P1Turn,
    /// Is the game over?
    GameOver,
    /// Who has won?
    Result,
}

impl Query {
    /// The word after `query`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::P1Turn => "p1turn",
            Self::GameOver => "gameover",
            Self::Result => "result",
        }
    }
}

/// A line to an engine. Positions and moves stay text, since only a variant can read them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request<'a> {
    /// `ugi` or `uci`.
    Greet(Dialect),
    /// `isready`.
    IsReady,
    /// `setoption name NAME value VALUE`.
    SetOption {
        /// The name, which may hold spaces.
        name: &'a str,
        /// The value, which may hold spaces or be empty.
        value: &'a str,
    },
    /// `uginewgame` or `ucinewgame`.
    NewGame(Dialect),
    /// `position startpos|fen POSITION [moves MOVES]`.
    Position {
        /// The position, or `None` for the variant's start.
        fen: Option<&'a str>,
        /// The moves, with white space between them.
        moves: &'a str,
    },
    /// `moves MOVES`, which extends the current game.
    Moves(&'a str),
    /// `go` and its limits.
    Go(Go),
    /// `stop`.
    Stop,
    /// `ponderhit`.
    PonderHit,
    /// `query`.
    Query(Query),
    /// `debug on|off`.
    Debug(bool),
    /// `d`, which draws the board.
    Draw,
    /// `perft DEPTH`.
    Perft(u32),
    /// `help`.
    Help,
    /// `quit`.
    Quit,
}

impl<'a> Request<'a> {
    /// Reads one line. Keywords ignore case.
    ///
    /// # Errors
    /// If the line is no request.
    pub fn parse(line: &'a str) -> Result<Self, ParseError> {
        let (word, rest) = first_word(line);
        let expected = |form: &str| ParseError(format!("expected `{form}`, not {}", excerpt(line)));
        let is = |keyword: &str| rest.eq_ignore_ascii_case(keyword);
        let bare = match word.to_ascii_lowercase().as_str() {
            "position" => {
                let form = "position startpos|fen POSITION [moves MOVE...]";
                return Self::parse_position(rest).ok_or_else(|| expected(form));
            }
            "setoption" => {
                let form = "setoption name NAME value VALUE";
                return Self::parse_option(rest).ok_or_else(|| expected(form));
            }
            "query" => {
                let query = [Query::P1Turn, Query::GameOver, Query::Result]
                    .into_iter()
                    .find(|query| is(query.name()));
                return query
                    .map(Self::Query)
                    .ok_or_else(|| expected("query p1turn|gameover|result"));
            }
            "go" if first_word(rest).0 == "perft" => return Self::parse(rest),
            "go" => return rest.parse().map(Self::Go),
            "moves" => return Ok(Self::Moves(rest)),
            "perft" => return rest.parse().map(Self::Perft).map_err(|_| expected("perft DEPTH")),
            "debug" if is("on") || is("off") => return Ok(Self::Debug(is("on"))),
            "debug" => return Err(expected("debug on|off")),
            "ugi" => Self::Greet(Dialect::Ugi),
            "uci" => Self::Greet(Dialect::Uci),
            "uginewgame" => Self::NewGame(Dialect::Ugi),
            "ucinewgame" => Self::NewGame(Dialect::Uci),
            "isready" => Self::IsReady,
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "d" => Self::Draw,
            "help" => Self::Help,
            "quit" => Self::Quit,
            _ => {
                return Err(ParseError(format!(
                    "unknown command {}; `help` lists them",
                    excerpt(word)
                )));
            }
        };
        if rest.is_empty() { Ok(bare) } else { Err(expected(word)) }
    }

    /// This request as a line for an engine that speaks `dialect`.
    pub fn spelled(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Greet(_) => write!(f, "{}", Self::Greet(dialect)),
            Self::NewGame(_) => write!(f, "{}", Self::NewGame(dialect)),
            Self::Go(go) => write!(f, "go{}", go.in_dialect(dialect)),
            other => write!(f, "{other}"),
        })
    }

    fn parse_position(text: &'a str) -> Option<Self> {
        let (start, moves) = split_at_word(text, "moves").unwrap_or((text, ""));
        let (kind, fen) = first_word(start);
        let is_start = |text: &str| text.eq_ignore_ascii_case("startpos");
        if !is_start(start) && (!kind.eq_ignore_ascii_case("fen") || fen.is_empty()) {
            return None;
        }
        // Cute Games puts `fen` before any line of its openings file, even `startpos`.
        Some(Self::Position {
            fen: Some(fen).filter(|fen| !fen.is_empty() && !is_start(fen)),
            moves,
        })
    }

    fn parse_option(text: &'a str) -> Option<Self> {
        let ("", text) = split_at_word(text, "name")? else { return None };
        let (name, value) = split_at_word(text, "value").unwrap_or((text, ""));
        let value = if value == EMPTY { "" } else { value };
        (!name.is_empty()).then_some(Self::SetOption { name, value })
    }
}

/// The moves of a list. An opening that has moves of its own makes Cute Games repeat the keyword.
pub(super) fn listed_moves(list: &str) -> impl Iterator<Item = &str> {
    list.split_ascii_whitespace().filter(|word| !word.eq_ignore_ascii_case("moves"))
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greet(dialect) => f.write_str(dialect.name()),
            Self::IsReady => f.write_str("isready"),
            Self::SetOption { name, value: "" } => write!(f, "setoption name {name}"),
            Self::SetOption { name, value } => write!(f, "setoption name {name} value {value}"),
            Self::NewGame(dialect) => write!(f, "{}newgame", dialect.name()),
            Self::Position { fen, moves } => {
                match fen {
                    Some(fen) => write!(f, "position fen {fen}")?,
                    None => f.write_str("position startpos")?,
                }
                if moves.is_empty() { Ok(()) } else { write!(f, " moves {moves}") }
            }
            Self::Moves(moves) => write!(f, "moves {moves}"),
            Self::Go(go) => write!(f, "go{go}"),
            Self::Stop => f.write_str("stop"),
            Self::PonderHit => f.write_str("ponderhit"),
            Self::Query(query) => write!(f, "query {}", query.name()),
            Self::Debug(on) => write!(f, "debug {}", if *on { "on" } else { "off" }),
            Self::Draw => f.write_str("d"),
            Self::Perft(depth) => write!(f, "perft {depth}"),
            Self::Help => f.write_str("help"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

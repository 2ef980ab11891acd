//! What a runner or a person says to an engine.

use std::fmt;

use super::{Dialect, Go};

pub(super) const HELP: &str = "\
position startpos [moves a3b2 ...]   set up a game from the start
position fen xx.oo x 0 [moves ...]   or from a position: points, side to move, plies
moves a3b2 ...                       play moves in the current game
d                                    draw the board and list the legal moves
go                                   name a move; limits: depth, nodes, movetime, mate, infinite,
                                     p1time, p2time, p1inc, p2inc, movestogo, searchmoves, ponder
stop                                 end the search and name the move
query p1turn|gameover|result         ask about the game
query moves|fen|rules                the legal moves, the position, the rules as JSON
perft DEPTH                          count the move sequences of that length
setoption name Level value easy      set an option; `ugi` lists them
uginewgame, isready, quit            start again, wait for the engine, leave";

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
    /// Which moves are legal?
    Moves,
    /// What is the position?
    Fen,
    /// What are the rules, and where do the points lie?
    Rules,
}

impl Query {
    pub(super) const ALL: [Self; 6] =
        [Self::P1Turn, Self::GameOver, Self::Result, Self::Moves, Self::Fen, Self::Rules];

    /// The word after `query`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::P1Turn => "p1turn",
            Self::GameOver => "gameover",
            Self::Result => "result",
            Self::Moves => "moves",
            Self::Fen => "fen",
            Self::Rules => "rules",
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

impl Request<'_> {
    /// This request as a line for an engine that speaks `dialect`.
    pub fn spelled(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self::Greet(_) => write!(f, "{}", Self::Greet(dialect)),
            Self::NewGame(_) => write!(f, "{}", Self::NewGame(dialect)),
            Self::Go(go) => write!(f, "go{}", go.in_dialect(dialect)),
            Self::Position { fen, moves } => {
                write!(f, "{}", Request::Position { fen: *fen, moves: &dialect.spell(moves) })
            }
            other => write!(f, "{other}"),
        })
    }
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

//! The arguments of `go`.

use std::fmt;
use std::time::Duration;

use ponghauki_rules::{Side, excerpt};
use ponghauki_solver::{Clock, Limits};

use super::{Dialect, ParseError, move_in_notation};

/// The arguments of `go`. Pairs hold x first, and negative numbers read as zero.
///
/// It displays as those arguments, each after a space.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go {
    /// `p1time` and `p2time`, or `wtime` and `btime`.
    pub times: [Option<Duration>; 2],
    /// `p1inc` and `p2inc`, or `winc` and `binc`.
    pub increments: [Option<Duration>; 2],
    /// `movetime`.
    pub move_time: Option<Duration>,
    /// `movestogo`.
    pub moves_to_go: Option<u32>,
    /// `depth`.
    pub depth: Option<u32>,
    /// `nodes`.
    pub nodes: Option<u64>,
    /// `mate`: plies in UGI and moves in UCI.
    pub mate: Option<u32>,
    /// `infinite`.
    pub infinite: bool,
    /// `ponder`.
    pub ponder: bool,
    /// `searchmoves`.
    pub search_moves: Vec<String>,
}

/// The words that end a list of moves. No point has such a name.
const KEYWORDS: &str = "p1time p2time p1inc p2inc wtime btime winc binc movetime movestogo depth \
                        nodes mate infinite ponder searchmoves";

impl Go {
    /// Reads what it can, since a runner waits for a move whatever it has sent.
    pub(super) fn parse(text: &str, skipped: &mut Vec<ParseError>) -> Self {
        let is_value = |word: &&str| {
            !word.starts_with(char::is_alphabetic)
                || !KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(word))
        };
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut number = || {
                let given = words.next_if(is_value);
                let number = given.and_then(|it| it.parse().ok()).filter(|it: &f64| it.is_finite());
                if number.is_none() {
                    let given = excerpt(given.unwrap_or_default());
                    skipped.push(ParseError::new(format!("go {word} needs a number, not {given}")));
                }
                number
            };
            // Casts from a float saturate, which is right for every limit.
            let mut time = || number().map(|millis| Duration::from_millis(millis as u64));
            match word.to_ascii_lowercase().as_str() {
                "p1time" | "wtime" => go.times[0] = time(),
                "p2time" | "btime" => go.times[1] = time(),
                "p1inc" | "winc" => go.increments[0] = time(),
                "p2inc" | "binc" => go.increments[1] = time(),
                "movetime" => go.move_time = time(),
                "movestogo" => go.moves_to_go = number().map(|moves| moves as u32),
                "depth" => go.depth = number().map(|plies| plies as u32),
                "nodes" => go.nodes = number().map(|nodes| nodes as u64),
                "mate" => go.mate = number().map(|distance| distance as u32),
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    let moves = std::iter::from_fn(|| words.next_if(is_value));
                    go.search_moves.extend(moves.map(|text| move_in_notation(text).to_owned()));
                }
                _ => skipped.push(ParseError::new(format!(
                    "go does not know {}; `help` lists its limits",
                    excerpt(word)
                ))),
            }
        }
        go
    }

    /// The limits for `side`, but for `searchmoves`.
    pub(super) fn limits(&self, side: Side, dialect: Dialect) -> Limits {
        let plies_per_unit = if dialect == Dialect::Uci { 2 } else { 1 };
        let mate_depth = self.mate.map(|mate| mate.saturating_mul(plies_per_unit));
        let mut limits = Limits::default();
        limits.depth = self.depth.into_iter().chain(mate_depth).min();
        limits.nodes = self.nodes;
        if !self.infinite {
            limits.move_time = self.move_time;
            limits.clock = self.times[side.index()].map(|remaining| Clock {
                remaining,
                increment: self.increments[side.index()].unwrap_or_default(),
                moves_to_go: self.moves_to_go.filter(|&moves| moves > 0),
            });
        }
        if self.infinite || limits.is_bounded() { limits } else { Limits::casual() }
    }

    /// As it displays, but with the names that `dialect` gives the clocks and the pass.
    pub fn in_dialect(&self, dialect: Dialect) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, dialect))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, dialect: Dialect) -> fmt::Result {
        let millis = |time: Option<Duration>| time.map(|time| time.as_millis() as u64);
        let clocks = match dialect {
            Dialect::Ugi => ["p1time", "p2time", "p1inc", "p2inc"],
            Dialect::Uci => ["wtime", "btime", "winc", "binc"],
        };
        let numbers = [
            (clocks[0], millis(self.times[0])),
            (clocks[1], millis(self.times[1])),
            (clocks[2], millis(self.increments[0])),
            (clocks[3], millis(self.increments[1])),
            ("movestogo", self.moves_to_go.map(u64::from)),
            ("movetime", millis(self.move_time)),
            ("depth", self.depth.map(u64::from)),
            ("nodes", self.nodes),
            ("mate", self.mate.map(u64::from)),
        ];
        for (name, number) in numbers {
            number.map_or(Ok(()), |number| write!(f, " {name} {number}"))?;
        }
        let listed = !self.search_moves.is_empty();
        for (name, set) in
            [("infinite", self.infinite), ("ponder", self.ponder), ("searchmoves", listed)]
        {
            if set {
                write!(f, " {name}")?;
            }
        }
        self.search_moves.iter().try_for_each(|text| write!(f, " {}", dialect.spell(text)))
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Dialect::Ugi)
    }
}

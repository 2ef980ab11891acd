//! The figures that boards and rule sets are selected by.

use ponghauki_rules::Side;
use ponghauki_solver::{Counts, Value};

use crate::expression::{Kind, Name};

/// A figure of a game. The counts cover what play can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// `points`.
    Points,
    /// `edges`.
    Edges,
    /// `x_stones` and `o_stones`; `stones` is x's.
    Stones(Side),
    /// `reachable`, or `total`: all positions.
    Reachable,
    /// `win`: the won positions.
    Win,
    /// `loss`: the lost positions.
    Loss,
    /// `draw`: the drawn positions.
    Draw,
    /// `longest_win`, in plies.
    LongestWin,
    /// `traps`: the drawn positions that offer a losing move.
    Traps,
    /// `start`: `"loss"`, `"draw"` or `"win"` for the side to move.
    Start,
    /// `openings`: the first moves.
    Openings,
    /// `losing_openings`: the first moves that lose.
    LosingOpenings,
    /// `x_wins`, `o_wins` and `draws`: the chance of a result.
    Chance(Option<Side>),
}

const fn number(text: &'static str, key: Measure) -> Name<Measure> {
    Name { text, key, kind: Kind::Whole }
}

const fn chance(text: &'static str, winner: Option<Side>) -> Name<Measure> {
    Name { text, key: Measure::Chance(winner), kind: Kind::Fraction }
}

/// Those of boards alone, those of both, and those of rule sets alone.
const NAMES: &[Name<Measure>] = &[
    number("points", Measure::Points),
    number("edges", Measure::Edges),
    number("stones", Measure::Stones(Side::X)),
    number("x_stones", Measure::Stones(Side::X)),
    number("o_stones", Measure::Stones(Side::O)),
    Name { text: "start", key: Measure::Start, kind: Kind::Words(&["loss", "draw", "win"]) },
    number("reachable", Measure::Reachable),
    number("total", Measure::Reachable),
    number("win", Measure::Win),
    number("loss", Measure::Loss),
    number("draw", Measure::Draw),
    number("longest_win", Measure::LongestWin),
    number("traps", Measure::Traps),
    number("openings", Measure::Openings),
    number("losing_openings", Measure::LosingOpenings),
    chance("x_wins", Some(Side::X)),
    chance("o_wins", Some(Side::O)),
    chance("draws", None),
];
pub(crate) const OF_BOARDS: &[Name<Measure>] = NAMES.split_at(13).0;
pub(crate) const OF_RULE_SETS: &[Name<Measure>] = NAMES.split_at(5).1;

impl Measure {
    pub(crate) fn name(self) -> &'static str {
        NAMES.iter().find(|name| name.key == self).map_or("", |name| name.text)
    }

    /// The figure, if it is one of `counts`. A longest win that there is not is 0.
    pub(crate) fn among(self, counts: Counts) -> Option<u64> {
        match self {
            Self::Reachable => Some(counts.total()),
            Self::Win => Some(counts.win),
            Self::Loss => Some(counts.loss),
            Self::Draw => Some(counts.draw),
            Self::LongestWin => Some(counts.longest_win.unwrap_or(0).into()),
            _ => None,
        }
    }
}

/// The number of its word in [`Measure::Start`].
pub(crate) fn result_of(value: Value) -> u64 {
    (value.sign() + 1) as u64
}

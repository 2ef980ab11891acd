//! The phrasebook: rules, endings, values and advice in words, for the terminal and the pages.
//!
//! ```
//! use ponghauki_formats::phrase::Voice;
//! use ponghauki_rules::{Side, Variant};
//!
//! let [_, winning, drawing] = Voice::Page.rules(&Variant::classic());
//! assert_eq!(winning, "Whoever cannot move loses.");
//! assert_eq!(drawing, "The game is drawn after 50 moves in all.");
//! assert_eq!(Voice::Terminal.forecast(Side::X, -1, Some(2)), "o wins in 2 plies");
//! ```

mod ending;
mod rules;
mod sets;
mod trap;

use ponghauki_rules::{Game, PointSet, Position, Side, Variant};

use crate::{counted, listed};
pub use ending::forfeit;
pub use trap::{deciding_points, safety_rule};

/// Whom the words are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Voice {
    /// Says x, o and plies.
    Terminal,
    /// Says Red, Blue and moves.
    Page,
}

impl Voice {
    /// What a side is called.
    pub const fn side(self, side: Side) -> &'static str {
        match (self, side) {
            (Self::Terminal, _) => side.name(),
            (Self::Page, Side::X) => "Red",
            (Self::Page, Side::O) => "Blue",
        }
    }

    /// `1 ply`, `3 plies` or `3 moves`.
    pub fn plies(self, count: u32) -> String {
        match self {
            Self::Terminal => format!("{count} {}", if count == 1 { "ply" } else { "plies" }),
            Self::Page => counted(count.into(), "move"),
        }
    }

    /// What best play brings: `Red wins in 11 moves`, `Red has won` or `a draw`. `sign` is 1 if
    /// `turn` wins, -1 if it loses and otherwise 0.
    pub fn forecast(self, turn: Side, sign: i8, plies: Option<u32>) -> String {
        let winner = self.side(if sign > 0 { turn } else { !turn });
        match plies.filter(|_| sign != 0) {
            None => "a draw".to_owned(),
            Some(0) => format!("{winner} has won"),
            Some(plies) => format!("{winner} wins in {}", self.plies(plies)),
        }
    }

    /// What each draw rule leaves of the game, such as `drawn in 50 plies`.
    pub fn nearness_of_draw(self, game: &Game) -> Vec<String> {
        let (variant, position) = (game.variant(), game.position());
        let plies =
            variant.plies_left(position).map(|left| format!("drawn in {}", self.plies(left)));
        let visits = variant.repetitions().map(|limit| {
            format!(
                "visit {} to this position, and visit {limit} draws",
                game.occurrences(position)
            )
        });
        plies.into_iter().chain(visits).collect()
    }

    /// `in hand: x 2, o 1` and `captured: x 1, o 0`, each unless both counts are 0.
    pub fn stones_off_board(self, variant: &Variant, position: Position) -> Vec<String> {
        let hands = Side::BOTH.map(|side| variant.hand(position, side));
        let lists = [("in hand", hands), ("captured", Side::BOTH.map(|side| position.lost(side)))];
        let [x, o] = Side::BOTH.map(|side| self.side(side));
        let line = |(place, [xs, os]): (&str, [usize; 2])| format!("{place}: {x} {xs}, {o} {os}");
        lists.into_iter().filter(|&(_, counts)| counts != [0, 0]).map(line).collect()
    }
}

/// The label of a move or position: `win in 3`, `loss` or `draw`. `sign` is as in
/// [`Voice::forecast`].
pub fn worth(sign: i8, plies: Option<u32>) -> String {
    let name = ["loss", "draw", "win"][(sign.signum() + 1) as usize];
    plies.filter(|&plies| plies > 0).map_or(name.to_owned(), |plies| format!("{name} in {plies}"))
}

/// An Elo difference with its sign, but not the minus that a tiny negative number would round to.
pub fn elo(difference: f64) -> String {
    format!("{:+.1}", (difference * 10.0).round() / 10.0 + 0.0)
}

/// `a3, b2 and c1`, with `joint` before the last.
pub fn points(variant: &Variant, points: PointSet, joint: &str) -> String {
    listed(points.iter().map(|point| variant.point_name(point)), joint)
}

/// A line or a goal: `a3-b2-c1`.
pub fn set(variant: &Variant, points: PointSet) -> String {
    points.iter().map(|point| variant.point_name(point)).collect::<Vec<_>>().join("-")
}

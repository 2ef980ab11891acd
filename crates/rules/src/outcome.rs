//! How a game ends.

use std::fmt;

use crate::{Blocked, PointSet, Position, Side, Variant};

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// This side holds a line.
    Line(Side),
    /// This side is to move and cannot.
    Blocked(Side),
    /// The most plies allowed have been played.
    MaxPlies,
    /// The position has stood as often as the rules allow.
    Repetition,
    /// This side holds one of its goals.
    Goal(Side),
    /// This side has fewer stones than it must keep.
    Captured(Side),
}

impl Reason {
    /// One word for records and JSON: `line`, `goal`, `captured`, `blocked`, `max-plies` or
    /// `repetition`.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// assert_eq!(Reason::Blocked(Side::O).name(), "blocked");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            Self::Line(_) => "line",
            Self::Goal(_) => "goal",
            Self::Captured(_) => "captured",
            Self::Blocked(_) => "blocked",
            Self::MaxPlies => "max-plies",
            Self::Repetition => "repetition",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(side) => write!(f, "{side} has a line"),
            Self::Goal(side) => write!(f, "{side} has reached its goal"),
            Self::Captured(side) => write!(f, "{side} has too few stones"),
            Self::Blocked(side) => write!(f, "{side} is blocked"),
            Self::MaxPlies => f.write_str("the ply limit is reached"),
            Self::Repetition => f.write_str("the position has repeated"),
        }
    }
}

/// The end of a game. It displays like `x wins: o is blocked`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who won, or `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that ended it.
    pub reason: Reason,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins: {}", self.reason),
            None => write!(f, "draw: {}", self.reason),
        }
    }
}

impl Variant {
    /// Whether `stones` hold all of some line.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let achi = Variant::built_in("achi").unwrap();
    /// assert!(achi.has_line(achi.parse_position("xxxoo.... o")?.stones(Side::X)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn has_line(&self, stones: PointSet) -> bool {
        self.lines().iter().any(|&line| stones.contains_all(line))
    }

    /// The side that has won by a line, a goal or captures: the one that just moved comes first.
    #[inline(always)]
    pub(crate) fn victory(&self, position: Position) -> Option<(Side, Reason)> {
        if !self.rules().derived.has_victories {
            return None;
        }
        let turn = position.turn();
        (self.victory_of(position, !turn, position.waiter()))
            .or_else(|| self.victory_of(position, turn, position.mover()))
    }

    #[inline(always)]
    fn victory_of(
        &self,
        position: Position,
        side: Side,
        stones: PointSet,
    ) -> Option<(Side, Reason)> {
        let reason = if self.has_line(stones) {
            Reason::Line(side)
        } else if !self.rules().derived.has_own_victories {
            return None;
        } else if self.goals(side).iter().any(|&goal| stones.contains_all(goal)) {
            Reason::Goal(side)
        } else if self.stone_count(!side).saturating_sub(position.lost(!side)) < self.fewest(!side)
        {
            Reason::Captured(!side)
        } else {
            return None;
        };
        Some((side, reason))
    }

    /// The points of the lines and goals that have ended the game in `position`, if any have.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let achi = Variant::built_in("achi").unwrap();
    /// assert_eq!(achi.winning_points(achi.parse_position("xxxoo.... o")?), PointSet::first(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_points(&self, position: Position) -> PointSet {
        let Some((side, _)) = self.victory(position) else { return PointSet::EMPTY };
        let sets = self.lines().iter().chain(self.goals(side));
        sets.filter(|&&set| position.stones(side).contains_all(set)).copied().flatten().collect()
    }

    /// How endless play ends in `position`, if it ends there. Only a block can be a draw.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// let end = classic.decision(classic.parse_position(".oxxo o")?).unwrap();
    /// assert_eq!((end.winner, end.reason), (Some(Side::X), Reason::Blocked(Side::O)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn decision(&self, position: Position) -> Option<Outcome> {
        let (winner, reason) = match self.victory(position) {
            Some((winner, reason)) => (Some(winner), reason),
            None => {
                let turn = self.turn(position);
                if turn.can_move_a_stone() || turn.allows_pass() {
                    return None;
                }
                let winner = match self.blocked() {
                    Blocked::Loses => Some(!position.turn()),
                    Blocked::Wins => Some(position.turn()),
                    Blocked::Draws | Blocked::Passes => None,
                };
                (winner, Reason::Blocked(position.turn()))
            }
        };
        let winner = winner.map(|winner| if self.is_misere() { !winner } else { winner });
        Some(Outcome { winner, reason })
    }

    /// How a game ends in `position` when it stands there for the `occurrences`th time, if it ends.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let diagonal = Variant::built_in("diagonal").unwrap();
    /// assert_eq!(diagonal.outcome(diagonal.start(), 3).unwrap().reason, Reason::Repetition);
    /// ```
    #[inline]
    pub fn outcome(&self, position: Position, occurrences: u32) -> Option<Outcome> {
        self.decision(position).or_else(|| {
            let reason = if self.plies_left(position) == Some(0) {
                Reason::MaxPlies
            } else if self.repetitions().is_some_and(|limit| occurrences >= limit) {
                Reason::Repetition
            } else {
                return None;
            };
            Some(Outcome { winner: None, reason })
        })
    }

    /// The plies that may still be played from `position`, if the rules limit them.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let classic = Variant::classic();
    /// assert_eq!(classic.plies_left(classic.start().with_plies(48)), Some(2));
    /// ```
    #[inline]
    pub fn plies_left(&self, position: Position) -> Option<u32> {
        self.max_plies().map(|limit| limit.saturating_sub(position.plies()))
    }
}

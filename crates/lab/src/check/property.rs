//! The statements that can be checked by name.

use std::fmt;
use std::str::FromStr;

use ponghauki_formats::{Fault, nearest};
use ponghauki_rules::excerpt;
use ponghauki_solver::{Ruleset, Solution, Value};

/// A statement about a game. It parses from and displays as its name, such as `max-moves=2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// No game ends because a side cannot move.
    NeverBlocked,
    /// Every position is a draw.
    AllDrawn,
    /// No position is a draw.
    NeverDrawn,
    /// The start is a draw.
    StartDrawn,
    /// No position offers more than this many moves.
    MaxMoves(u32),
    /// No win takes more than this many plies.
    MaxWin(u32),
    /// No drawn position forces a losing move, and no win is longer than one ply. Looking at the
    /// opponent's next move is then enough never to lose a drawn game.
    LossesAvoidable,
}

impl Property {
    /// One of each kind.
    const KINDS: [Self; 7] = [
        Self::NeverBlocked,
        Self::AllDrawn,
        Self::NeverDrawn,
        Self::StartDrawn,
        Self::MaxMoves(0),
        Self::MaxWin(0),
        Self::LossesAvoidable,
    ];

    /// Whether checking it takes the values of positions.
    pub const fn needs_table(self) -> bool {
        !matches!(self, Self::NeverBlocked | Self::MaxMoves(_))
    }

    /// Whether no position may have this value. Not all properties are about values.
    pub(super) fn forbids(self, value: Value) -> bool {
        match (self, value) {
            (Self::AllDrawn | Self::StartDrawn, _) => value != Value::Draw,
            (Self::NeverDrawn, _) => value == Value::Draw,
            (Self::MaxWin(most), Value::Win(plies)) => plies > most,
            // A position whose every move loses is not drawn, so only the wins are left to test.
            (Self::LossesAvoidable, Value::Win(plies)) => plies > 1,
            _ => false,
        }
    }

    /// Checks it under rules of your own: a state that breaks it, and a shortest game to that. A
    /// side counts as blocked wherever [`Ruleset::moves`] gives it none, even if it has lost in
    /// another way.
    ///
    /// ```
    /// use ponghauki_lab::Property;
    /// use ponghauki_rules::Variant;
    /// use ponghauki_solver::{Solution, SolveOptions};
    ///
    /// let rules = Variant::classic(); // Or any other `Ruleset`.
    /// let solution = Solution::of(&rules, &SolveOptions::default())?;
    /// let (_, moves) = Property::AllDrawn.counterexample(&rules, &solution).unwrap();
    /// assert_eq!(moves.len(), 5);
    /// # Ok::<(), ponghauki_solver::SolveError>(())
    /// ```
    pub fn counterexample<'a, R: Ruleset>(
        self,
        rules: &R,
        solution: &'a Solution<R::State, R::Move>,
    ) -> Option<(&'a R::State, Vec<R::Move>)> {
        let start = &solution.graph().states()[0];
        solution.shortest(|state, value| match self {
            Self::NeverBlocked => rules.moves(state).next().is_none(),
            Self::MaxMoves(most) => {
                rules.result(state).is_none() && rules.moves(state).count() > most as usize
            }
            Self::StartDrawn => state == start && self.forbids(value),
            _ => self.forbids(value),
        })
    }

    const fn name(self) -> &'static str {
        match self {
            Self::NeverBlocked => "never-blocked",
            Self::AllDrawn => "all-drawn",
            Self::NeverDrawn => "never-drawn",
            Self::StartDrawn => "start-drawn",
            Self::MaxMoves(_) => "max-moves",
            Self::MaxWin(_) => "max-win",
            Self::LossesAvoidable => "losses-avoidable",
        }
    }

    const fn bound(self) -> Option<u32> {
        match self {
            Self::MaxMoves(bound) | Self::MaxWin(bound) => Some(bound),
            _ => None,
        }
    }

    fn usage(self) -> String {
        format!("{}{}", self.name(), self.bound().map_or("", |_| "=N"))
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.bound().map_or(Ok(()), |bound| write!(f, "={bound}"))
    }
}

impl FromStr for Property {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (name, bound) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let is_named = |kind: &Self| kind.name().eq_ignore_ascii_case(name.trim());
        let Some(kind) = Self::KINDS.into_iter().find(is_named) else {
            return Err(Fault::new(format!(
                "there is no property {}; the nearest is {}, of {}",
                excerpt(name),
                nearest(name, Self::KINDS.map(Self::name)).unwrap_or_default(),
                Self::KINDS.map(Self::usage).join(", ")
            )));
        };
        match (kind, kind.bound(), bound.map(|bound| bound.trim().parse())) {
            (Self::MaxMoves(_), _, Some(Ok(bound))) => Ok(Self::MaxMoves(bound)),
            (Self::MaxWin(_), _, Some(Ok(bound))) => Ok(Self::MaxWin(bound)),
            (_, None, None) => Ok(kind),
            (_, None, Some(_)) => {
                Err(Fault::new(format!("{0} takes no number; write just {0}", kind.name())))
            }
            _ => Err(Fault::new(format!("{0} needs a whole number, such as {0}=2", kind.name()))),
        }
    }
}

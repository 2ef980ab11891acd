//! Keeping the surveyed boards that meet a condition, and ranking them.

use ponghauki_rules::Side;

use super::Finding;
use crate::ExpressionError;
use crate::expression::{Expression, Input, Name};

/// A figure of a surveyed board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// `points`.
    Points,
    /// `edges`.
    Edges,
    /// `x_stones` and `o_stones`; `stones` is x's.
    Stones(Side),
    /// `total`: all positions.
    Total,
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
    /// `start`: `"loss"`, `"draw"` or `"win"` for x, as 0, 1 or 2.
    Start,
}

const fn number(text: &'static str, key: Measure) -> Name<Measure> {
    Name { text, key, words: &[] }
}

const NAMES: &[Name<Measure>] = &[
    number("points", Measure::Points),
    number("edges", Measure::Edges),
    number("stones", Measure::Stones(Side::X)),
    number("x_stones", Measure::Stones(Side::X)),
    number("o_stones", Measure::Stones(Side::O)),
    number("total", Measure::Total),
    number("win", Measure::Win),
    number("loss", Measure::Loss),
    number("draw", Measure::Draw),
    number("longest_win", Measure::LongestWin),
    number("traps", Measure::Traps),
    Name { text: "start", key: Measure::Start, words: &["loss", "draw", "win"] },
];

impl Measure {
    /// Each with its name in a condition.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        NAMES.iter().map(|name| (name.text, name.key))
    }

    /// `None` where a board has no such figure, or it was not counted.
    pub fn of(self, finding: &Finding) -> Option<u64> {
        let Finding { board, stones, reachable: positions, traps, start, .. } = finding;
        match self {
            Self::Points => Some(board.points() as u64),
            Self::Edges => Some(board.edges().count() as u64),
            Self::Stones(side) => Some(stones[side] as u64),
            Self::Total => Some(positions.total()),
            Self::Win => Some(positions.win),
            Self::Loss => Some(positions.loss),
            Self::Draw => Some(positions.draw),
            Self::LongestWin => positions.longest_win.map(u64::from),
            Self::Traps => *traps,
            Self::Start => start.map(|value| (value.sign() + 1) as u64),
        }
    }
}

/// Which findings to keep, and in what order. By default, all in the order given.
///
/// ```
/// use ponghauki_lab::{Board, Measure, Selection, Survey};
/// use ponghauki_solver::SolveOptions;
///
/// let findings = Survey::new(2).solve(Board::all_connected(5).unwrap(), &SolveOptions::default())?;
/// let selection = Selection::matching("draw == total")?.then_lowest(Measure::Edges);
/// assert_eq!(selection.apply(findings)?[0].board.edges().count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    condition: Option<String>,
    in_condition: Vec<Measure>,
    /// Each with -1 for the highest first, and 1 for the lowest.
    order: Vec<(Measure, i8)>,
}

impl Selection {
    /// Keeps those of which `condition` is true. It is written as a
    /// [`Statement::That`](crate::Statement::That), with the names of [`Measure`]; a missing figure is 0.
    ///
    /// # Errors
    /// If the condition has a mistake.
    pub fn matching(condition: &str) -> Result<Self, ExpressionError> {
        let in_condition =
            Expression::new(condition, NAMES, None)?.inputs().filter_map(measure).collect();
        Ok(Self { condition: Some(condition.to_owned()), in_condition, order: Vec::new() })
    }

    /// Among those that are level so far, puts the highest first.
    #[must_use]
    pub fn then_highest(mut self, measure: Measure) -> Self {
        self.order.push((measure, -1));
        self
    }

    /// Among those that are level so far, puts the lowest first.
    #[must_use]
    pub fn then_lowest(mut self, measure: Measure) -> Self {
        self.order.push((measure, 1));
        self
    }

    /// Whether it needs this figure.
    pub fn reads(&self, measure: Measure) -> bool {
        self.in_condition.contains(&measure) || self.order.iter().any(|it| it.0 == measure)
    }

    /// The findings that it keeps, in its order.
    ///
    /// # Errors
    /// If the condition cannot be computed for one, as when it divides by 0.
    pub fn apply(&self, mut findings: Vec<Finding>) -> Result<Vec<Finding>, ExpressionError> {
        if let Some(condition) = &self.condition {
            let mut condition = Expression::new(condition, NAMES, None)?;
            let figure = |finding: &Finding, input| {
                measure(input).and_then(|it| it.of(finding)).unwrap_or(0) as i64
            };
            let keep = |it: Finding| {
                let is_kept = condition.is_true(|input| figure(&it, input)..=figure(&it, input));
                is_kept.map(|is_kept| is_kept.then_some(it)).transpose()
            };
            findings = findings.into_iter().filter_map(keep).collect::<Result<_, _>>()?;
        }
        findings.sort_by_cached_key(|finding| -> Vec<i128> {
            let key = |&(measure, sign): &(Measure, i8)| {
                i128::from(sign) * measure.of(finding).map_or(-1, i128::from)
            };
            self.order.iter().map(key).collect()
        });
        Ok(findings)
    }
}

fn measure(input: Input<Measure>) -> Option<Measure> {
    if let Input::Name(measure) = input { Some(measure) } else { None }
}

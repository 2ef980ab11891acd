//! Proving a statement by looking at every position, or finding the shortest game that breaks it.

mod property;

use ponghauki_rules::{Move, Outcome, Position, Reason, Variant};
use ponghauki_solver::{SolveError, SolveOptions, Table, TableError, Value};

use crate::Scope;
use crate::walk::Walk;
pub use property::{Property, PropertyError};

/// A position of which a statement is false.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position, on the ply on which it first can stand.
    pub position: Position,
    /// A shortest game from the start to it, or `None` if play cannot reach it.
    pub moves: Option<Vec<Move>>,
    /// What is wrong with it, such as `o is blocked`.
    pub reason: String,
}

/// The result of an exhaustive check. The draw rules count: no game goes on past a draw, and a win
/// that the ply cap cuts off is a draw.
///
/// ```
/// use ponghauki_lab::{Check, Property, Scope};
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::SolveOptions;
///
/// let (classic, options) = (Variant::classic(), SolveOptions::default());
/// let check = |rules| Check::of(Property::NeverBlocked, rules, None, Scope::Reachable, &options);
/// let joined = classic.join("a3", "c3")?;
/// assert!(check(&joined)?.holds());
/// assert!(!check(&classic)?.holds());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The positions that were looked at.
    pub positions: u64,
    /// The nearest to the start of those that break the statement.
    pub counterexample: Option<Counterexample>,
}

impl Check {
    /// Checks `property`. If it needs a table and gets none, the variant is solved.
    ///
    /// # Errors
    /// At once if the work could exceed the memory budget, or the table is of other rules; later if
    /// the table fails or the budget stops.
    pub fn of(
        property: Property,
        variant: &Variant,
        table: Option<&Table>,
        scope: Scope,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        table.map(|table| table.check_rules(variant)).transpose()?;
        let walk = (property != Property::StartDrawn).then(|| Walk::new(variant, options));
        let (walk, must_solve) = (walk.transpose()?, table.is_none() && property.needs_table());
        let solved = must_solve.then(|| Table::solve_with(variant, options)).transpose()?;
        let table = table.or(solved.as_ref());
        let objection = |position, outcome| objection(property, variant, table, position, outcome);
        if let Some(walk) = walk {
            return Self::along(walk, scope, options, objection);
        }
        let position = variant.start();
        let reason = objection(position, variant.outcome(position, 1))?;
        let at_start = |reason| Counterexample { position, moves: Some(Vec::new()), reason };
        Ok(Self { positions: 1, counterexample: reason.map(at_start) })
    }

    /// Checks a statement of your own: `objection` says what is wrong with a position, if anything.
    ///
    /// # Errors
    /// At once if the work could exceed the memory budget.
    pub fn each_position(
        variant: &Variant,
        scope: Scope,
        options: &SolveOptions,
        mut objection: impl FnMut(Position) -> Option<String>,
    ) -> Result<Self, SolveError> {
        Self::along(Walk::new(variant, options)?, scope, options, |it, _| Ok(objection(it)))
    }

    /// Whether the statement is true of every position.
    pub fn holds(&self) -> bool {
        self.counterexample.is_none()
    }

    fn along(
        mut walk: Walk,
        scope: Scope,
        options: &SolveOptions,
        mut objection: impl FnMut(Position, Option<Outcome>) -> Result<Option<String>, TableError>,
    ) -> Result<Self, SolveError> {
        let (variant, mut others, mut found) = (walk.variant().clone(), 0, None);
        let mut breaks = |position: Position, outcome| {
            others += u64::from(!position.repeats(variant.start()));
            let reason = objection(position, outcome)?;
            found = reason.map(|reason| Counterexample { position, moves: None, reason });
            Ok(found.is_some())
        };
        let moves = walk.find(options, &mut breaks)?;
        if moves.is_none() && scope == Scope::All {
            for position in walk.positions(scope).filter(|&position| !walk.has_reached(position)) {
                // The start has been seen with its banned moves, and is now seen without.
                let position = position.with_plies((position == variant.start()).into());
                if breaks(position, variant.outcome(position, 1))? {
                    break;
                }
            }
        }
        let counterexample = found.map(|found| Counterexample { moves, ..found });
        Ok(Self { positions: 1 + others, counterexample })
    }
}

fn objection(
    property: Property,
    variant: &Variant,
    table: Option<&Table>,
    position: Position,
    outcome: Option<Outcome>,
) -> Result<Option<String>, TableError> {
    let (turn, plies_left) = (position.turn(), variant.plies_left(position));
    let Some(table) = table.filter(|_| property.needs_table()) else {
        return Ok(match (property, outcome.map(|outcome| outcome.reason)) {
            (Property::NeverBlocked, Some(reason @ Reason::Blocked(_))) => Some(reason.to_string()),
            (Property::MaxMoves(most), None) => {
                let count = variant.moves(position).count();
                let plural = if count == 1 { "" } else { "s" };
                (count > most as usize).then(|| format!("{turn} has {count} move{plural}"))
            }
            _ => None,
        });
    };
    let value = match outcome {
        Some(outcome) => Value::of_outcome(outcome, turn),
        None => table.value(position)?.within(plies_left),
    };
    let is_wrong = match (property, value) {
        (Property::AllDrawn | Property::StartDrawn, _) => value != Value::Draw,
        (Property::NeverDrawn, _) => value == Value::Draw,
        (Property::MaxWin(most), Value::Win(plies)) => plies > most,
        (Property::LossesAvoidable, Value::Win(plies)) => plies > 1,
        (Property::LossesAvoidable, Value::Draw) if outcome.is_none() => {
            let moves = table.move_values(position)?;
            let is_forced = moves.iter().all(|(_, value)| value.within(plies_left) < Value::Draw);
            return Ok(is_forced.then(|| format!("every move of {turn} loses")));
        }
        _ => false,
    };
    Ok(is_wrong.then(|| format!("it is a {value} for {turn}")))
}

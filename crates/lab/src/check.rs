//! Proving a statement of every legal game, or finding the shortest game that breaks it.
//!
//! | Step | Module |
//! |---|---|
//! | Test each position once, and note how the draw rules could break the statement there | `positions`, `tester` |
//! | If they could, and sooner than any counterexample so far, try every game that leads there | `histories`, `distances` |
//! | If those are too many, build games that are likely to break it | `detours` |

mod completion;
mod counterexample;
mod detours;
mod distances;
mod histories;
mod options;
mod positions;
mod proof;
mod property;
mod statement;
mod tester;
mod walk;

use ponghauki_rules::{Game, Position, Variant};
use ponghauki_solver::{SolveOptions, Table};

use crate::batch::{answer_each, is_small};
use crate::error::LabError;
use crate::graph::Scope;
use crate::sweep::{EditSet, Likeness, Sweep};
pub use counterexample::Counterexample;
pub use options::CheckOptions;
use positions::FirstPass;
use proof::{Proof, unless_out_of_work};
pub use property::Property;
use statement::Claim;
pub use statement::Statement;
use tester::Tester;
use walk::Walk;

/// The result of a check of every position of every legal game. The draw rules count: no game goes
/// on past a draw, and each value is the one that the ply and the history leave.
///
/// ```
/// use ponghauki_lab::{Check, CheckOptions, Property, Statement};
/// use ponghauki_rules::Variant;
///
/// let (classic, statement) = (Variant::classic(), Statement::Named(Property::NeverBlocked));
/// let check = |rules| Check::prove(&statement, rules, None, &CheckOptions::default());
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
    /// A game that breaks the statement: a shortest one, unless `unproven_from` is set.
    pub counterexample: Option<Counterexample>,
    /// Where the games were too many to try: none of fewer plies than this breaks the statement,
    /// and of the others nothing is proven but the counterexample.
    pub unproven_from: Option<u64>,
}

impl Check {
    /// Checks `statement`. If it needs a table and gets none, the variant is solved.
    ///
    /// # Errors
    /// At once if an expression has a mistake, the table is of other rules, or the work could exceed
    /// the memory allowed. Later if the table fails or the budget stops.
    pub fn prove(
        statement: &Statement,
        variant: &Variant,
        table: Option<&Table>,
        options: &CheckOptions,
    ) -> Result<Self, LabError> {
        Self::run(Claim::new(statement, variant)?, variant, table, options)
    }

    /// Checks `statement` under each edit of `sweep`.
    ///
    /// # Errors
    /// As [`Check::prove`], or if the sweep is too large.
    pub fn sweep(
        statement: &Statement,
        variant: &Variant,
        sweep: &Sweep,
        options: &CheckOptions,
    ) -> Result<Vec<(EditSet, Self)>, LabError> {
        let named = Claim::new(statement, variant)?.points();
        let likeness = Likeness::new(variant, named, matches!(statement, Statement::Named(_)));
        let (sets, are_small) =
            (sweep.edit_sets(variant, &likeness, &options.limits)?, is_small(variant));
        let check = |(): &mut (), edits: &EditSet, limits: &SolveOptions| {
            Self::prove(statement, &edits.apply(variant), None, &options.within(*limits))
        };
        let checks = answer_each(&sets, |_| are_small, &options.limits, || (), check)?;
        Ok(sets.into_iter().zip(checks).collect())
    }

    /// Checks a statement of your own about positions alone: `objection` says what is wrong with
    /// one, if anything. It sees each on the first ply that it can stand.
    ///
    /// # Errors
    /// At once if the work could exceed the memory allowed, or later if the budget stops.
    pub fn each_position(
        variant: &Variant,
        scope: Scope,
        options: &SolveOptions,
        mut objection: impl FnMut(Position) -> Option<String>,
    ) -> Result<Self, LabError> {
        let options = CheckOptions::default().scope(scope).within(*options);
        Self::run(Claim::Function(&mut objection), variant, None, &options)
    }

    /// Whether the statement is proven. If not, it has a counterexample or is unproven.
    pub fn holds(&self) -> bool {
        self.verdict() == Some(true)
    }

    /// Whether the statement is true; `None` if neither that nor the opposite is proven.
    pub fn verdict(&self) -> Option<bool> {
        Self::verdict_of_all([self])
    }

    /// Whether all of them hold; `None` if none fails and some are unproven.
    pub fn verdict_of_all<'a>(checks: impl IntoIterator<Item = &'a Self>) -> Option<bool> {
        let mut all = Some(true);
        for check in checks {
            if check.counterexample.is_some() {
                return Some(false);
            }
            all = all.filter(|_| check.unproven_from.is_none());
        }
        all
    }

    fn run<'a>(
        claim: Claim<'a>,
        variant: &'a Variant,
        table: Option<&Table>,
        options: &CheckOptions,
    ) -> Result<Self, LabError> {
        let CheckOptions { scope, work, limits } = options;
        table.map(|table| table.check_rules(variant)).transpose()?;
        let is_of_start = matches!(claim, Claim::Named(Property::StartDrawn));
        let reached = (!is_of_start).then(|| Walk::begin(variant, limits)).transpose()?;
        let must_solve = table.is_none() && claim.needs_table();
        let solved = must_solve.then(|| Table::solve_with(variant, limits)).transpose()?;
        let tester = &mut Tester::new(variant, claim, table.or(solved.as_ref()));
        let Some(reached) = reached else {
            let judged = tester.counterexample(&Game::new(variant), &limits.current_budget());
            let counterexample = match unless_out_of_work(judged, limits)? {
                Some(found) => found,
                // What is unproven is the value of a worse move than the best.
                None => tester.objection(&tester.entry(variant.start())?, None)?.map(|reason| {
                    Counterexample::new(variant, variant.start(), Some(Vec::new()), reason)
                }),
            };
            return Ok(Self { positions: 1, counterexample, unproven_from: None });
        };

        let mut pass = FirstPass::run(tester, reached, work / 4, limits)?;
        let unproven_from =
            pass.suspects.risks(tester).into_iter().flatten().min().unwrap_or(u64::MAX);
        let mut proof = Proof { unproven_from, counterexample: pass.counterexample.take() };
        proof.complete(tester, &pass.suspects, *work, limits)?;
        let unproven_from = (!proof.is_complete()).then_some(proof.unproven_from);
        let counterexample = match proof.counterexample {
            None if *scope == Scope::All => pass.unreachable(tester, limits)?,
            found => found,
        };
        Ok(Self { positions: pass.positions, counterexample, unproven_from })
    }
}

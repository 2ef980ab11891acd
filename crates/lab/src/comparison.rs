//! One set of rules beside another, or beside each edit of a sweep.

use ponghauki_rules::{PointSet, Variant};
use ponghauki_solver::{Level, SolveError, SolveOptions, Table};

use crate::changes::Changes;
use crate::error::LabError;
use crate::odds::{Odds, OddsError, OddsOptions};
use crate::reached::Reached;
use crate::shapes::LosingShapes;
use crate::summary::Summary;
use crate::sweep::{Sweep, Trial};

/// What one set of rules is like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The rules.
    pub variant: Variant,
    /// The start and the counts.
    pub summary: Summary,
    /// The losing shapes.
    pub losing: LosingShapes,
    /// `None` where they are too much work.
    pub odds: Option<Odds>,
    /// How they differ from the base. `None` for the base, and where no position can be compared.
    pub changes: Option<Changes>,
}

/// A base to set other rules against.
#[derive(Debug)]
pub struct Comparison {
    table: Table,
    reached: Reached,
    base: Profile,
    pub(crate) levels: [Level; 2],
    most: usize,
    options: OddsOptions<'static>,
}

impl Comparison {
    /// Solves the base, within the limits of [`OddsOptions::within`]. The odds are those of
    /// `levels`, and lists hold `most` items.
    ///
    /// # Errors
    /// If the work exceeds its memory or its budget.
    pub fn new(
        base: &Variant,
        levels: [Level; 2],
        most: usize,
        options: &OddsOptions,
    ) -> Result<Self, SolveError> {
        let table = Table::solve_with(base, &options.limits)?;
        let reached = Reached::new(&table, &options.limits)?;
        let base = profile(&table, &reached, levels, most, options)?;
        let options =
            OddsOptions::default().work(options.work).games(options.games).seed(options.seed);
        Ok(Self { table, reached, base, levels, most, options })
    }

    /// What the base is like.
    pub fn base(&self) -> &Profile {
        &self.base
    }

    /// What `other` is like, and what it changes.
    ///
    /// # Errors
    /// As [`Comparison::new`].
    pub fn with(&self, other: &Variant, limits: &SolveOptions) -> Result<Profile, SolveError> {
        let table = Table::solve_with(other, limits)?;
        let reached = Reached::new(&table, limits)?;
        let changes =
            Changes::between((&self.table, &self.reached), (&table, &reached), self.most, limits)?;
        let options = self.options.within(*limits);
        Ok(Profile { changes, ..profile(&table, &reached, self.levels, self.most, &options)? })
    }

    /// The same for each edit of `sweep`.
    ///
    /// # Errors
    /// Also if the sweep is too large.
    pub fn sweep(
        &self,
        sweep: Sweep,
        limits: &SolveOptions,
    ) -> Result<Vec<(Trial, Profile)>, LabError> {
        let (base, may_swap) = (&self.base.variant, self.levels[0] == self.levels[1]);
        sweep.run(base, PointSet::EMPTY, may_swap, limits, |rules, limits| {
            Ok(self.with(rules, limits)?)
        })
    }
}

fn profile(
    table: &Table,
    reached: &Reached,
    levels: [Level; 2],
    most: usize,
    options: &OddsOptions,
) -> Result<Profile, SolveError> {
    let (variant, limits) = (table.variant().clone(), &options.limits);
    let summary = Summary {
        reachable: Some(reached.counts(table, limits)?),
        ..Summary::of_start(table, limits)?
    };
    let losing = LosingShapes::new(table, reached, most, limits)?;
    let odds = match Odds::new(&variant, Some(table), levels, options) {
        Ok(odds) => Some(odds),
        Err(OddsError::TooMuchWork(_)) => None,
        Err(OddsError::Table(why)) => return Err(why.into()),
        Err(OddsError::Stopped(why)) => return Err(why.into()),
    };
    Ok(Profile { variant, summary, losing, odds, changes: None })
}

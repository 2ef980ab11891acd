//! Everything that a comparison finds out, for one set of rules or a sweep.

use ponghauki_rules::{PointSet, Variant};
use ponghauki_solver::{Level, SolveError, SolveOptions, Table};

use crate::{Changes, LabError, Odds, OddsError, OddsOptions, Summary, Sweep, Trial};

/// What one set of rules is like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The rules.
    pub variant: Variant,
    /// Their figures in endless play.
    pub summary: Summary,
    /// `None` where they are too much work.
    pub odds: Option<Odds>,
    /// How they differ from the base. `None` for the base, and where no position can be compared.
    pub changes: Option<Changes>,
}

/// A base to set other rules against.
///
/// ```
/// use ponghauki_lab::{Comparison, OddsOptions};
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{Level, SolveOptions};
///
/// let classic = Variant::classic();
/// let comparison = Comparison::new(&classic, [Level::Random; 2], 20, &OddsOptions::default())?;
/// let joined = comparison.with(&classic.join("a3", "c3")?, &SolveOptions::default())?;
/// assert_eq!((comparison.base().summary.positions.draw, joined.summary.positions.draw), (48, 60));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    table: Table,
    base: Profile,
    pub(crate) levels: [Level; 2],
    most: usize,
    pub(crate) options: OddsOptions<'static>,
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
        let base = profile(&table, levels, most, options)?;
        let options =
            OddsOptions::default().work(options.work).games(options.games).seed(options.seed);
        Ok(Self { table, base, levels, most, options })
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
        let changes = Changes::between(&self.table, &table, self.most, limits)?;
        let options = self.options.within(*limits);
        Ok(Profile { changes, ..profile(&table, self.levels, self.most, &options)? })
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
    levels: [Level; 2],
    most: usize,
    options: &OddsOptions,
) -> Result<Profile, SolveError> {
    let (variant, summary) = (table.variant().clone(), Summary::new(table, most, &options.limits)?);
    let odds = match Odds::new(&variant, Some(table), levels, options) {
        Ok(odds) => Some(odds),
        Err(OddsError::TooMuchWork(_)) => None,
        Err(OddsError::Table(why)) => return Err(why.into()),
        Err(OddsError::Stopped(why)) => return Err(why.into()),
    };
    Ok(Profile { variant, summary, odds, changes: None })
}

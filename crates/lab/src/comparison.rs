//! One set of rules beside another, or beside each edit of a sweep.

mod study;

use ponghauki_rules::{PointSet, Side, Variant};
use ponghauki_solver::{Level, SolveError, SolveOptions, Table};

use crate::batch::{answer_each, is_small};
use crate::changes::Changes;
use crate::error::LabError;
use crate::measure::Measure;
use crate::odds::{Odds, OddsOptions};
use crate::selection::{Selected, Selection};
use crate::shapes::LosingShapes;
use crate::summary::Summary;
use crate::sweep::{EditSet, Likeness, Sweep};
use study::Study;

/// What one set of rules is like. A figure is `None` where the game is too large for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ComparedRules {
    /// The rules.
    pub variant: Variant,
    /// The start and the counts, or why the game was not solved.
    pub summary: Result<Summary, String>,
    /// The drawn positions in play that offer a losing move.
    pub traps: Option<u64>,
    /// The losing shapes.
    pub losing: Option<LosingShapes>,
    /// The odds. Without a table, the table levels search.
    pub odds: Option<Odds>,
    /// How they differ from the base. Also `None` for the base, and where no position can be compared.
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
/// let comparison = Comparison::new(&classic, None, [Level::Random; 2], 20, &OddsOptions::default())?;
/// let joined = comparison.with(&classic.join("a3", "c3")?, None, &SolveOptions::default())?;
/// assert_eq!((comparison.base().traps, joined.traps), (Some(4), Some(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Comparison {
    study: Study,
    base: ComparedRules,
    pub(crate) levels: [Level; 2],
    most: usize,
    options: OddsOptions<'static>,
}

impl Comparison {
    /// Solves the base unless it has a `table`, within the limits of [`OddsOptions::limits`]. The
    /// odds are those of `levels`, and lists hold `most` items.
    ///
    /// # Errors
    /// If the budget stops, or the table fails or was opened for another variant.
    pub fn new(
        base: &Variant,
        table: Option<&Table>,
        levels: [Level; 2],
        most: usize,
        options: &OddsOptions,
    ) -> Result<Self, SolveError> {
        let &OddsOptions { work, games, seed, limits } = options;
        let mut study = Study::new(base, table, &limits)?;
        let base = describe(&mut study, levels, most, options)?;
        let options = OddsOptions { work, games, seed, limits: SolveOptions::default() };
        Ok(Self { study, base, levels, most, options })
    }

    /// What the base is like.
    pub fn base(&self) -> &ComparedRules {
        &self.base
    }

    /// What `other` is like, and what it changes.
    ///
    /// # Errors
    /// As [`Comparison::new`].
    pub fn with(
        &self,
        other: &Variant,
        table: Option<&Table>,
        limits: &SolveOptions,
    ) -> Result<ComparedRules, SolveError> {
        self.set_against(Study::new(other, table, limits)?, limits)
    }

    /// The same for the edits of `sweep` that `selection` keeps. Of the others, only what it reads
    /// is worked out. If the base is too large to solve, no edit is solved.
    ///
    /// # Errors
    /// Also if the sweep is too large, or a figure that the selection reads cannot be had.
    pub fn sweep(
        &self,
        sweep: &Sweep,
        selection: &Selection,
        limits: &SolveOptions,
    ) -> Result<Selected<(EditSet, ComparedRules)>, LabError> {
        let (base, levels) = (&self.base.variant, self.levels);
        let sees_colours =
            Side::BOTH.iter().any(|&side| selection.reads(Measure::Chance(Some(side))));
        let likeness =
            Likeness::new(base, PointSet::EMPTY, levels[0] == levels[1] && !sees_colours);
        let study = |edits: &EditSet, limits: &SolveOptions| match &self.study.table {
            Err(why) => Ok(Study::with_table(edits.apply(base), Err(why.clone()))),
            Ok(_) => Study::new(&edits.apply(base), None, limits),
        };
        let figure = |edits: &EditSet, kept: &mut Option<Study>, measure, limits: &SolveOptions| {
            let study = match kept {
                Some(study) => study,
                None => kept.insert(study(edits, limits)?),
            };
            study.measure(measure, levels, &OddsOptions { limits: *limits, ..self.options })
        };
        let (sets, are_small) = (sweep.edit_sets(base, &likeness, limits)?, is_small(base));
        let Selected { tried, matching, listed } =
            selection.apply(sets, are_small, limits, figure)?;
        let compare = |(): &mut (), edits: &EditSet, limits: &SolveOptions| {
            self.set_against(study(edits, limits)?, limits)
        };
        let compared = answer_each(&listed, |_| are_small, limits, || (), compare)?;
        Ok(Selected { tried, matching, listed: listed.into_iter().zip(compared).collect() })
    }

    fn set_against(
        &self,
        mut other: Study,
        limits: &SolveOptions,
    ) -> Result<ComparedRules, SolveError> {
        let options = OddsOptions { limits: *limits, ..self.options };
        let described = describe(&mut other, self.levels, self.most, &options)?;
        let both = self.study.walked().zip(other.walked());
        let changes = both.map(|(base, other)| Changes::between(base, other, self.most, limits));
        Ok(ComparedRules { changes: changes.transpose()?.flatten(), ..described })
    }
}

fn describe(
    study: &mut Study,
    levels: [Level; 2],
    most: usize,
    options: &OddsOptions,
) -> Result<ComparedRules, SolveError> {
    let limits = &options.limits;
    let (mut reachable, mut traps, mut losing) = (None, None, None);
    if let Some((table, reached)) = study.walk(limits)? {
        reachable = Some(reached.counts(table, limits)?);
        traps = Some(reached.traps(table, limits)?);
        losing = Some(LosingShapes::new(table, reached, most, limits)?);
    }
    let summary = match &study.table {
        Ok(table) => Ok(Summary { reachable, ..Summary::of_start(table, limits)? }),
        Err(why) => Err(why.clone()),
    };
    let (variant, odds) = (study.variant.clone(), study.odds(levels, options)?.cloned());
    Ok(ComparedRules { variant, summary, traps, losing, odds, changes: None })
}

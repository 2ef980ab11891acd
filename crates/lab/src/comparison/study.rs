//! One set of rules, worked out only as far as it is asked about.

use ponghauki_rules::{Game, Side, Variant};
use ponghauki_solver::{Level, SolveError, SolveOptions, Table, TableError};

use crate::error::LabError;
use crate::measure::{Measure, result_of};
use crate::odds::{Odds, OddsError, OddsOptions};
use crate::reached::{Reached, table_size};
use crate::summary::{Summary, if_it_fits};

/// Going through more positions than this would take many minutes.
const MOST_WALKED: u128 = 500_000_000;

/// Each part is `None` until it is asked for, and `Some(None)` if it is too large.
#[derive(Debug)]
pub(super) struct Study {
    pub variant: Variant,
    /// Or why there is none.
    pub table: Result<Table, String>,
    reached: Option<Option<Reached>>,
    odds: Option<Option<Odds>>,
}

impl Study {
    /// Solves the rules unless they have a `table`.
    pub fn new(
        variant: &Variant,
        table: Option<&Table>,
        limits: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let table = match table {
            Some(table) if !table.variant().plays_like(variant) => {
                Err(TableError::OtherRules.into())
            }
            Some(table) => Ok(table.clone()),
            None => Table::solve_with(variant, limits),
        };
        Ok(Self::with_table(variant.clone(), if_it_fits(table)?.map_err(|why| why.to_string())))
    }

    pub fn with_table(variant: Variant, table: Result<Table, String>) -> Self {
        Self { variant, table, reached: None, odds: None }
    }

    /// The table and what play can reach, if the walk has been made.
    pub fn walked(&self) -> Option<(&Table, &Reached)> {
        self.table.as_ref().ok().zip(self.reached.as_ref()?.as_ref())
    }

    pub fn walk(
        &mut self,
        limits: &SolveOptions,
    ) -> Result<Option<(&Table, &Reached)>, SolveError> {
        if self.reached.is_none() {
            let table = self.table.as_ref().ok().filter(|it| table_size(it) <= MOST_WALKED);
            let reached = table.map(|it| if_it_fits(Reached::new(it, limits))).transpose()?;
            self.reached = Some(reached.and_then(Result::ok));
        }
        Ok(self.walked())
    }

    pub fn odds(
        &mut self,
        levels: [Level; 2],
        options: &OddsOptions,
    ) -> Result<Option<&Odds>, SolveError> {
        if self.odds.is_none() {
            let odds = Odds::new(&self.variant, self.table.as_ref().ok(), levels, options);
            self.odds = Some(match odds {
                Ok(odds) => Some(odds),
                Err(OddsError::TooMuchWork(_)) => None,
                Err(OddsError::Table(why)) => return Err(why.into()),
                Err(OddsError::Stopped(why)) => return Err(why.into()),
            });
        }
        Ok(self.odds.as_ref().and_then(Option::as_ref))
    }

    pub fn measure(
        &mut self,
        measure: Measure,
        levels: [Level; 2],
        options: &OddsOptions,
    ) -> Result<u64, LabError> {
        let limits = &options.limits;
        let table = self.table.as_ref().ok();
        let summary = || table.map(|table| Summary::of_start(table, limits)).transpose();
        let figure = match measure {
            Measure::Start => summary()?.map(|it| result_of(it.start)),
            Measure::Openings => Some(Game::new(&self.variant).moves().count() as u64),
            Measure::LosingOpenings => summary()?.and_then(|it| it.losing_openings),
            Measure::Chance(winner) => self.odds(levels, options)?.map(|odds| {
                [odds.x_wins, odds.o_wins, odds.draws][winner.map_or(2, Side::index)]
                    .abs()
                    .to_bits()
            }),
            _ => match self.walk(limits)? {
                Some((table, reached)) if measure == Measure::Traps => {
                    Some(reached.traps(table, limits)?)
                }
                Some((table, reached)) => measure.among(reached.counts(table, limits)?),
                None => None,
            },
        };
        let rules = || self.variant.name().to_owned();
        figure.ok_or_else(|| LabError::Unmeasured { figure: measure.name(), rules: rules() })
    }
}

//! `compare`: two sets of rules side by side, or each edit of a sweep in turn.

mod report;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use ponghauki_formats::variant;
use ponghauki_lab::Comparison;
use ponghauki_rules::Variant;
use ponghauki_solver::SolveOptions;

use super::odds::OddsFlags;
use super::sweep::{self, SweepFlags};
use crate::flags::Common;
use crate::output;

/// A tenth of what `odds` takes, since here they are one figure among many.
const WORK_FOR_ODDS: &str = "3000000";

/// Set two rule sets side by side: the rule flags against their base, or two games
#[derive(clap::Args)]
#[command(mut_arg("work", |work| work.default_value(WORK_FOR_ODDS)), after_help = "\
Examples:
  ponghauki compare --join a3-c3
  ponghauki compare classic diagonal
  ponghauki compare --each-edge --x trapper
  ponghauki compare --each-switch --depth 2")]
pub struct Args {
    /// One game to set against --variant, or two against each other. Edits apply to the last.
    #[arg(value_name = "NAME|FILE", num_args = 0..=2, conflicts_with = "sweep")]
    variants: Vec<PathBuf>,

    /// The most losing shapes and changed positions to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=100_000))]
    top: u32,

    #[command(flatten, next_help_heading = "Sweeps")]
    sweep: SweepFlags,

    #[command(flatten, next_help_heading = "Odds")]
    odds: OddsFlags,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let pairing = self.odds.pairing();
        if let Some(sweep) = self.sweep.sweep() {
            // Scripts rely on a row for each edge.
            let sweep = sweep.keep_alike(self.sweep.is_each_edge_alone());
            let (comparison, trials) =
                self.compare(common, &common.rules.variant()?, |it, limits| {
                    it.sweep(sweep, limits).map_err(sweep::explain)
                })?;
            let (base, subject) = (comparison.base(), self.sweep.subject());
            return Ok(match common.json {
                true => output::print_json(&comparison.sweep_to_json(&trials)),
                false => output::print(|out| report::sweep(out, base, &trials, &subject, &pairing)),
            }?);
        }
        let (base, other) = self.pair(common)?;
        let (comparison, other) =
            self.compare(common, &base, |it, limits| Ok(it.with(&other, limits)?))?;
        Ok(match common.json {
            true => output::print_json(&comparison.to_json(&other)),
            false => {
                output::print(|out| report::side_by_side(out, comparison.base(), &other, &pairing))
            }
        }?)
    }

    fn pair(&self, common: &Common) -> Result<(Variant, Variant)> {
        let rules = &common.rules;
        let (base, unedited) = match &self.variants[..] {
            [] => (rules.base()?, rules.base()?),
            [other] => (rules.base()?, variant::load(other)?),
            [base, other] if rules.variant.is_none() => {
                (variant::load(base)?, variant::load(other)?)
            }
            _ => bail!("that names more than two games; leave out --variant or one of them"),
        };
        let other = rules.edit(unedited)?;
        ensure!(
            !self.variants.is_empty() || other != base,
            "there is nothing to compare; add an edit such as --join a3-c3, a second game such as \
             diagonal, or --each-edge"
        );
        Ok((base, other))
    }

    fn compare<T>(
        &self,
        common: &Common,
        base: &Variant,
        ask: impl FnOnce(&Comparison, &SolveOptions) -> Result<T>,
    ) -> Result<(Comparison, T)> {
        common.with_solver("Comparing", |limits| {
            let (levels, options) = (self.odds.levels(), self.odds.options(limits));
            let comparison = Comparison::new(base, levels, self.top as usize, &options)?;
            ask(&comparison, limits).map(|answer| (comparison, answer))
        })
    }
}

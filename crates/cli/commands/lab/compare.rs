//! `compare`: two sets of rules side by side, or each edit of a sweep in turn.

mod report;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use ponghauki_formats::variant;
use ponghauki_lab::{Comparison, Selection, Sweep};
use ponghauki_rules::Variant;
use ponghauki_solver::{SolveOptions, Table};

use super::odds::OddsFlags;
use super::selection::SelectionFlags;
use super::sweep::{self, SweepFlags};
use crate::flags::Common;

/// A tenth of what `odds` takes, since here they are one figure among many.
const WORK_FOR_ODDS: &str = "3000000";
/// Unless `--top` is given: the losing shapes or changed positions, and the rule sets of a sweep.
const POSITIONS_LISTED: usize = 20;
const RULE_SETS_LISTED: usize = 5_000;
const MOST_LISTED: usize = 100_000;

/// Set two rule sets side by side, or search the edits of one for the best
#[derive(clap::Args)]
#[command(
    mut_arg("work", |work| work.default_value(WORK_FOR_ODDS)),
    mut_arg("top", |top| top.help("List only the first N [default: 20 shapes and positions; 5000 rule sets]")),
    after_help = "\
In a sweep, --where and --sort know start, reachable, win, loss, draw, longest_win (0 for none), traps,
openings, losing_openings, and the chances x_wins, o_wins and draws.

Examples:
  ponghauki compare --join a3-c3
  ponghauki compare classic diagonal
  ponghauki compare --each-edge --x trapper
  ponghauki compare --each-edit --depth 3 --where 'start == \"draw\"' --sort losing-openings,traps --top 5 --out best"
)]
pub struct Args {
    /// One game to set against --variant, or two against each other. Edits apply to the last.
    #[arg(value_name = "NAME|FILE", num_args = 0..=2, conflicts_with = "sweep")]
    variants: Vec<PathBuf>,

    /// Read a file that `solve --out` wrote, for whichever rule set it fits (repeatable)
    #[arg(long, value_name = "FILE")]
    table: Vec<PathBuf>,

    #[command(flatten, next_help_heading = "Sweeps")]
    sweep: SweepFlags,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten, next_help_heading = "Odds")]
    odds: OddsFlags,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let SelectionFlags { condition, sort, top, out, .. } = &self.selection;
        ensure!(*top <= Some(MOST_LISTED), "--top takes up to {MOST_LISTED}");
        if let Some(sweep) = self.sweep.sweep() {
            return self.search(&sweep, common);
        }
        ensure!(
            condition.is_none() && sort.is_empty() && out.is_none(),
            "--where, --sort and --out choose among the edits of a sweep; add one, such as --each-edge"
        );
        let (base, other) = self.pair(common)?;
        let [base_table, other_table] = self.tables([&base, &other])?;
        let (comparison, other) = common.with_solver("Comparing", |limits| {
            let comparison =
                self.comparison(&base, base_table, top.unwrap_or(POSITIONS_LISTED), limits)?;
            let other = comparison.with(&other, other_table.as_ref(), limits)?;
            anyhow::Ok((comparison, other))
        })?;
        let json = || comparison.to_json(&other);
        Ok(common
            .print(json, |out| report::side_by_side(out, comparison.base(), &other, &self.odds))?)
    }

    fn search(&self, sweep: &Sweep, common: &Common) -> Result<()> {
        let selection =
            self.selection.apply_to(Selection::of_rule_sets().top(RULE_SETS_LISTED), common)?;
        let (base, most) = (common.rules.variant()?, self.selection.top.unwrap_or(usize::MAX));
        let [table] = self.tables([&base])?;
        let (comparison, found) = common.with_solver("Comparing", |limits| {
            let comparison = self.comparison(&base, table, most.min(POSITIONS_LISTED), limits)?;
            let found = comparison.sweep(sweep, &selection, limits);
            anyhow::Ok((comparison, found.map_err(|why| sweep::explain(why, "--where"))?))
        })?;
        self.selection.save(found.listed.iter().map(|(_, rules)| &rules.variant))?;
        let (base, subject) = (comparison.base(), self.sweep.subject());
        let json = || comparison.sweep_to_json(&found);
        Ok(common.print(json, |out| report::sweep(out, base, &found, &subject, &self.odds))?)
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

    fn tables<const N: usize>(&self, variants: [&Variant; N]) -> Result<[Option<Table>; N]> {
        let mut tables = [const { None }; N];
        for file in &self.table {
            let opened = variants.map(|variant| Table::open(file, variant));
            if opened.iter().all(Result::is_err) {
                opened.into_iter().try_for_each(|refused| refused.map(drop))?;
            } else {
                for (table, opened) in tables.iter_mut().zip(opened) {
                    *table = opened.ok().or(table.take());
                }
            }
        }
        Ok(tables)
    }

    fn comparison(
        &self,
        base: &Variant,
        table: Option<Table>,
        most: usize,
        limits: &SolveOptions,
    ) -> Result<Comparison> {
        let options = self.odds.options(limits);
        Ok(Comparison::new(base, table.as_ref(), self.odds.levels(), most, &options)?)
    }
}

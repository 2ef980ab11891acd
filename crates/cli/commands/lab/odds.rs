//! `odds`: the chance of each result between two levels.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use ponghauki_lab::{Odds, OddsError, OddsOptions};
use ponghauki_rules::{Side, Variant};
use ponghauki_solver::{Level, SolveError, SolveOptions, Table};

use super::{chart, percent};
use crate::flags::{Common, level_parser};
use crate::output;

/// The chance of each result between two levels, and how long their games last
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki odds --x trapper --o random
  ponghauki odds --variant diagonal --repetitions 0")]
pub struct Args {
    #[command(flatten)]
    odds: OddsFlags,

    /// Read a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

/// Who plays, and how much work their odds may take.
#[derive(clap::Args)]
pub struct OddsFlags {
    /// The level that plays x
    #[arg(long, value_name = "LEVEL", default_value = "random", ignore_case = true, value_parser = level_parser())]
    x: Level,

    /// The level that plays o
    #[arg(long, value_name = "LEVEL", default_value = "random", ignore_case = true, value_parser = level_parser())]
    o: Level,

    /// The steps allowed for an exact answer, and then for a sample; a step is about one move
    #[arg(long, value_name = "N", default_value_t = OddsOptions::default().work)]
    work: u64,

    /// The games to sample where no exact answer is within reach; 0 to refuse instead
    #[arg(long, value_name = "N", default_value_t = OddsOptions::default().games)]
    games: u64,

    /// The seed of a sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl OddsFlags {
    /// Such as `trapper against random`.
    pub fn pairing(&self) -> String {
        format!("{} against {}", self.x, self.o)
    }

    pub fn levels(&self) -> [Level; 2] {
        [self.x, self.o]
    }

    pub fn options<'a>(&self, limits: &SolveOptions<'a>) -> OddsOptions<'a> {
        OddsOptions { work: self.work, games: self.games, seed: self.seed, limits: *limits }
    }
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let variant = common.rules.variant()?;
        let table = self.table(common, &variant)?;
        let odds = common.with_solver("Weighing", |limits| {
            Odds::new(&variant, table.as_ref(), self.odds.levels(), &self.odds.options(limits))
        });
        let odds = odds.map_err(|why| match why {
            OddsError::TooMuchWork(_) => {
                anyhow!("{why}; raise --work, or use a smaller board or a lower --max-plies")
            }
            why => why.into(),
        })?;
        let json = || odds.to_json(&variant, self.odds.levels());
        Ok(common.print(json, |out| describe(out, &variant, &self.odds.pairing(), &odds))?)
    }

    fn table(&self, common: &Common, variant: &Variant) -> Result<Option<Table>> {
        if self.table.is_none() && !self.odds.x.uses_table() && !self.odds.o.uses_table() {
            return Ok(None);
        }
        common.table(variant, self.table.as_deref()).map(Some).or_else(|why| {
            match why.downcast_ref() {
                None | Some(SolveError::Table(_) | SolveError::Stopped(_)) => Err(why),
                Some(_) => {
                    writeln!(io::stderr(), "note: no table, so searching instead: {why}").ok();
                    Ok(None)
                }
            }
        })
    }
}

fn describe(out: &mut dyn Write, variant: &Variant, pairing: &str, odds: &Odds) -> io::Result<()> {
    let source = odds.sample.as_ref().map_or("exact".to_owned(), |sample| {
        format!("a sample of {}, with 95% intervals", counted(sample.games, "game"))
    });
    writeln!(out, "{}: {pairing} ({source})\n", printable(variant.name()))?;
    let [x, o] = Side::BOTH.map(|side| format!("{} wins", output::stone(side)));
    let results = [(x, odds.x_wins), (o, odds.o_wins), ("Draws".to_owned(), odds.draws)];
    let mut rows = results.map(|(label, chance)| vec![label, percent(chance)]);
    if let Some(sample) = &odds.sample {
        for (row, interval) in rows.iter_mut().zip([&sample.x_wins, &sample.o_wins, &sample.draws])
        {
            row.push(format!("{} to {}", percent(*interval.start()), percent(*interval.end())));
        }
    }
    writeln!(out, "{}", output::columns(&rows, 1))?;
    if odds.unfinished > 0.0 {
        let fate = if odds.is_exact() { "never end" } else { "were broken off" };
        writeln!(out, "{} of games {fate}, and count as draws.", percent(odds.unfinished))?;
    }
    match odds.mean_plies_decided {
        Some(plies) => writeln!(out, "Decided games last {plies:.2} plies on average.")?,
        None => writeln!(out, "No game is decided.")?,
    }
    let chart = chart::lengths(odds);
    write!(out, "{}{chart}", if chart.is_empty() { "" } else { "\n" })
}

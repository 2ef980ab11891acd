//! `solve`: the value of the start, and counts over all positions.

use std::io::{self, Write};
use std::path::PathBuf;

use ponghauki_formats::file::Kind;
use ponghauki_formats::grouped;
use ponghauki_formats::text::printable;
use ponghauki_rules::Variant;
use ponghauki_solver::{Counts, Value};
use serde_json::json;

use super::Verdict;
use crate::flags::Common;
use crate::output::{self, counts_json, value_json};

/// Solve the game: the value of the start, and how many positions are won, lost and drawn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki solve --reachable
  ponghauki solve --variant mu-torere --distinct
  ponghauki solve --variant achi --out achi.table")]
pub struct Args {
    /// Also count the positions that play can reach
    #[arg(long)]
    reachable: bool,

    /// Also count positions up to symmetry and colour
    #[arg(long)]
    distinct: bool,

    /// Save the table for `--table`
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        let variant = common.rules.variant()?;
        common.check_out(self.out.as_deref(), Kind::TABLE)?;
        let table = common.table(&variant, None)?;
        if let Some(path) = &self.out {
            output::save(path, |out| Ok(table.write_to(out)?))?;
        }
        let walk = || common.with_solver("Walking", |options| table.reachable_counts(options));
        let reachable = self.reachable.then(walk).transpose()?;
        let fold = || common.with_solver("Counting", |options| table.distinct_counts(options));
        let distinct = self.distinct.then(fold).transpose()?;
        let (start, counts) = (table.value(variant.start())?, table.counts());
        if common.json {
            let mut solution = json!({
                "variant": variant.name(),
                "start": value_json(start),
                "positions": counts_json(counts),
                "longest_win": counts.longest_win,
            });
            if let Some(reachable) = reachable {
                solution["reachable"] = counts_json(reachable);
            }
            if let Some(distinct) = distinct {
                solution["distinct"] = counts_json(distinct);
            }
            output::print_json(&solution)?;
        } else {
            output::print(|out| describe(out, &variant, start, counts, distinct, reachable))?;
        }
        Ok(Verdict::Done)
    }
}

fn describe(
    out: &mut dyn Write,
    variant: &Variant,
    start: Value,
    counts: Counts,
    distinct: Option<Counts>,
    reachable: Option<Counts>,
) -> io::Result<()> {
    let (name, turn) = (printable(variant.name()), output::stone(variant.start().turn()));
    writeln!(out, "{name}: with {turn} to move, the start is a {start}.\n")?;
    let row = |label: &str, counts: Counts| {
        let numbers = [counts.total(), counts.win, counts.loss, counts.draw].map(grouped);
        let longest = counts.longest_win.map_or("-".to_owned(), |plies| plies.to_string());
        [label.to_owned()].into_iter().chain(numbers).chain([longest]).collect()
    };
    let heads = ["Positions", "Total", "Won", "Lost", "Drawn", "Longest win (plies)"];
    let mut rows = vec![heads.map(str::to_owned).into(), row("All stones placed", counts)];
    rows.extend(distinct.map(|counts| row("Up to symmetry and colour", counts)));
    rows.extend(reachable.map(|counts| row("Reachable", counts)));
    write!(out, "{}", output::columns(&rows, 1))
}

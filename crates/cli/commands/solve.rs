//! `solve`: the value of the start, and counts of positions and games.

mod report;

use std::path::PathBuf;

use ponghauki_formats::file::Kind;

use super::Verdict;
use crate::flags::Common;
use crate::output;
use report::{Report, ReportFlags};

/// Solve the game: the value of the start, and how many positions are won, lost and drawn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki solve
  ponghauki solve --variant tic-tac-toe --games
  ponghauki solve --variant mu-torere --distinct
  ponghauki solve --variant achi --out achi.table")]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,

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
        Report::new(&table, &self.report, common)?.print(common.json)?;
        Ok(Verdict::Done)
    }
}

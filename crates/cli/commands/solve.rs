//! `solve`: the value of the start, and counts of positions and games.

mod makefile;
mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use bytesize::ByteSize;
use indicatif::HumanDuration;
use ponghauki_formats::file::Kind;
use ponghauki_rules::Variant;
use ponghauki_solver::{Estimate, SolveError, StagedSolve, Table};

use crate::flags::Common;
use crate::output;
use report::{Report, ReportFlags};

/// The positions that `--verify` checks against their moves.
const SAMPLES: u64 = 1_000_000;

/// Solve the game: the value of the start, and how many positions are won, lost and drawn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki solve
  ponghauki solve --variant tic-tac-toe --games
  ponghauki solve --variant mu-torere --distinct
  ponghauki solve --variant achi --out achi.table
  ponghauki solve --variant achi --verify achi.table")]
pub struct Args {
    #[command(flatten)]
    report: ReportFlags,

    /// Save the table for `--table`. A large solve works through the disk, and goes on after an interruption
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Solve nothing, and print a Makefile of the stages, for `make -j` or `make RUN=srun`
    #[arg(long, requires = "out")]
    plan: bool,

    /// Solve only this stage of the plan
    #[arg(long, value_name = "N", requires = "out", conflicts_with = "plan")]
    stage: Option<usize>,

    /// Solve nothing: check every page of this table, and a million positions against their moves
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    verify: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let variant = common.rules.variant()?;
        common.check_out(self.out.as_deref(), Kind::TABLE)?;
        let table = match &self.out {
            Some(out) if self.plan || self.stage.is_some() => {
                return self.run_part(StagedSolve::new(&variant, out), common);
            }
            Some(out) => solve_to_file(&variant, out, common)?,
            None => common
                .table(&variant, self.verify.as_deref())
                .map_err(|why| advise(why, &variant, common))?,
        };
        let verify = |_| common.with_solver("Verifying", |options| table.verify(SAMPLES, options));
        let verified = self.verify.as_ref().map(verify).transpose()?;
        let report = Report::new(&table, &self.report, verified, common)?;
        Ok(common.print(|| report.to_json(), |out| report.describe(out))?)
    }

    /// Prints the plan, or solves one stage of it.
    fn run_part(&self, mut solve: StagedSolve, common: &Common) -> Result<()> {
        common.with_solver("Solving", |options| match self.stage {
            Some(_) if solve.finished().is_some() => Ok(()),
            Some(stage) => Ok(rayon::scope(|_| solve.solve_stage(stage, options))?),
            None => {
                solve.afford(options)?;
                let makefile = makefile::text(&solve.dependencies())?;
                Ok(output::print(|out| out.write_all(makefile.as_bytes()))?)
            }
        })
    }
}

fn solve_to_file(variant: &Variant, out: &Path, common: &Common) -> Result<Table> {
    let mut solve = StagedSolve::new(variant, out);
    let is_sound =
        |table: &Table| common.with_solver("Checking", |options| table.verify(0, options).is_ok());
    let table = match solve.finished().filter(is_sound) {
        Some(table) => table,
        None => {
            let table =
                common.with_solver("Solving", |options| rayon::scope(|_| solve.solve(options)))?;
            common.with_solver("Writing", |options| {
                output::save(out, |file| Ok(table.write_to(file, options)?))
            })?;
            // The stages are about to go.
            if out.is_file() { Table::open(out, variant)? } else { table }
        }
    };
    solve.clean_up().context("removing the stages")?;
    Ok(table)
}

/// Says of a game that is too large for memory what it would take through the disk.
fn advise(error: anyhow::Error, variant: &Variant, common: &Common) -> anyhow::Error {
    let Some(SolveError::OverBudget { needed, .. }) = error.downcast_ref() else { return error };
    let Estimate { memory, disk, time, .. } = StagedSolve::new(variant, Path::new("")).estimate();
    let (Ok(memory), Ok(disk), true) =
        (u64::try_from(memory), u64::try_from(disk), memory < *needed)
    else {
        return error;
    };
    let more =
        (memory > common.memory()).then(|| format!(" --memory {}GiB", memory.div_ceil(1 << 30)));
    let more = more.unwrap_or_default();
    let (disk, time) = (ByteSize(disk), HumanDuration(time.max(Duration::from_secs(1))));
    anyhow!(
        "{error}; add --out FILE{more} to work through the disk, with about {disk} of it and {time}"
    )
}

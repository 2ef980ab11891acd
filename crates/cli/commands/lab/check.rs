//! `check`: a proof over every legal game, or the shortest game that breaks a statement.

mod report;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ponghauki_formats::file::Kind;
use ponghauki_lab::{Check, CheckOptions, Counterexample, Property, Scope, Statement};
use ponghauki_render::Figure;
use ponghauki_rules::{Game, Variant};

use super::sweep::{self, SweepFlags};
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output;

/// A longer game is drawn from this many plies before its end.
const MOST_PLIES_DRAWN: usize = 200;
/// A sweep is many checks.
const SWEEP_WORK: u64 = CheckOptions::DEFAULT_WORK / 10;

/// Prove a property over every legal game, or show the shortest game that breaks it
#[derive(clap::Args)]
#[command(after_help = "\
Properties:
  never-blocked     No game ends because a side cannot move
  all-drawn         Every position is a draw
  never-drawn       No position is a draw
  start-drawn       The start is a draw
  max-moves=N       No position offers more than N moves
  max-win=N         No win takes more than N plies
  losses-avoidable  No drawn position forces a losing move, and no win is longer than one ply

An expression has && || ! == != < <= > >= + - * /, brackets, numbers, \"text\" and:
  at(\"b2\"), turn      \"x\" or \"o\"; \".\" for an empty point
  ply                 The plies played
  value, plies        \"win\", \"loss\" or \"draw\" for the side to move; the plies to the end, or -1
  moves, safe_moves   The moves that the stones allow; those that do not lose
  x_stones, o_stones, x_hand, o_hand

Examples:
  ponghauki check never-blocked --join a3-c3
  ponghauki check --that 'at(\"b2\") != turn || value != \"loss\"'
  ponghauki check never-blocked --each-edge --each-switch

Exit status: 0 if it holds, 1 if it fails, 3 if the games were too many to prove either.")]
pub struct Args {
    /// One of the properties below
    #[arg(required_unless_present = "that", conflicts_with = "that")]
    property: Option<Property>,

    /// A property of your own, as an expression that must be true in every position
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    that: Option<String>,

    /// Also check the positions that play cannot reach
    #[arg(long)]
    all: bool,

    /// The steps allowed for telling games apart by their history [default: 30000000; a tenth in a sweep]
    #[arg(long, value_name = "N")]
    work: Option<u64>,

    /// Draw the counterexample, if there is one, as a strip of boards
    #[arg(long, value_name = "FILE.svg", conflicts_with = "sweep")]
    out: Option<PathBuf>,

    /// Read a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE", conflicts_with = "sweep")]
    table: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Sweeps")]
    sweep: SweepFlags,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let variant = common.rules.variant()?;
        let that = || Statement::That(self.that.clone().unwrap_or_default());
        let statement = self.property.map_or_else(that, Statement::Named);
        let scope = if self.all { Scope::All } else { Scope::Reachable };
        let options = |work| CheckOptions::default().scope(scope).work(self.work.unwrap_or(work));
        let subject = report::Subject { variant: &variant, statement: &statement, scope };

        if let Some(sweep) = self.sweep.sweep() {
            let checks = common.with_solver("Checking", |limits| {
                Check::sweep(&statement, &variant, &sweep, &options(SWEEP_WORK).within(*limits))
            });
            let checks = checks.map_err(|why| sweep::explain(why, "--that"))?;
            ensure!(!checks.is_empty(), "these rules leave no such edit to try");
            let printed = common.print(
                || Check::sweep_to_json(&checks, &variant, &statement),
                |out| subject.describe_sweep(out, &self.sweep.subject(), &checks),
            );
            return verdict(Check::verdict_of_all(checks.iter().map(|(_, check)| check)), printed);
        }

        let is_svg = |out: &Path| out.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        ensure!(self.out.as_deref().is_none_or(is_svg), "--out takes a figure; name a .svg file");
        common.check_out(self.out.as_deref(), Kind::FIGURE)?;
        let table =
            self.table.as_deref().map(|file| common.table(&variant, Some(file))).transpose()?;
        let check = common.with_solver("Checking", |limits| {
            let options = options(CheckOptions::DEFAULT_WORK).within(*limits);
            Check::prove(&statement, &variant, table.as_ref(), &options)
        });
        let check = check.map_err(|why| sweep::explain(why, "--that"))?;
        if let (Some(path), Some(found)) = (&self.out, &check.counterexample) {
            let svg = Figure::strip(&game_of(&variant, found)?).to_svg();
            output::save(path, |out| Ok(out.write_all(svg.as_bytes())?))?;
        }
        let json = || check.to_json(&variant, &statement);
        verdict(check.verdict(), common.print(json, |out| subject.describe(out, &check)))
    }
}

fn verdict(holds: Option<bool>, printed: std::io::Result<()>) -> Result<Verdict> {
    let verdict = Verdict::of_check(holds == Some(true), printed)?;
    Ok(if holds.is_none() { Verdict::Unproven } else { verdict })
}

fn game_of(variant: &Variant, found: &Counterexample) -> Result<Game> {
    let moves = found.moves.as_deref().unwrap_or_default();
    let moves = &moves[moves.len().saturating_sub(MOST_PLIES_DRAWN)..];
    let first = moves.iter().rfold(found.position, |position, &last| position.before(last));
    let mut game = Game::from_position(variant, first);
    moves.iter().try_for_each(|&next| game.play(next))?;
    Ok(game)
}

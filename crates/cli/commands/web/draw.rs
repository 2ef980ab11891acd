//! `draw`: a board, a position or a line of moves as one SVG file.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ponghauki_formats::counted;
use ponghauki_formats::file::Kind;
use ponghauki_render::Figure;
use ponghauki_rules::Game;
use ponghauki_solver::{Judge, Table, Value};
use serde_json::json;

use crate::flags::{Common, PositionFlag};

const MOST_MOVES: usize = 500;

/// Draw a board, a position or a line of moves as an SVG file
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("solved").multiple(true), after_help = "\
Examples:
  ponghauki draw --out start.svg
  ponghauki draw --position \"xoo.x x\" --values --out trap.svg
  ponghauki draw --moves \"a3b2 a1a3 b2a1 c1b2 a1c1 a3a1\" --out game.svg
  ponghauki draw --variant three-mens-morris --best-line --out win.svg
  ponghauki draw --variant kaooa --empty --out board.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionFlag,

    /// Draw a strip of boards: these moves, played from the position
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    moves: Vec<String>,

    /// Go on with best play, until the game ends or a position comes back
    #[arg(long, group = "solved")]
    best_line: bool,

    /// Mark the value of each move played, and of every move in the last position
    #[arg(long, group = "solved")]
    values: bool,

    /// Draw the board without stones
    #[arg(long, conflicts_with_all = ["position", "moves", "solved"])]
    empty: bool,

    /// Write nothing below the boards
    #[arg(long)]
    no_captions: bool,

    /// Boards in each row of a strip
    #[arg(long, value_name = "N", default_value = "4")]
    columns: NonZeroUsize,

    /// Read the values from a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE", requires = "solved")]
    table: Option<PathBuf>,

    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE.svg")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        ensure!(self.out.is_some() || !common.json, "--json needs --out, since SVG is no JSON");
        let kind = self.out.as_ref().and_then(|out| out.extension()).unwrap_or_default();
        ensure!(
            !["png", "pdf", "jpg", "jpeg", "eps"].iter().any(|it| kind.eq_ignore_ascii_case(it)),
            "--out: only SVG is written; name a .svg file, and convert it with rsvg-convert or Inkscape"
        );
        common.check_out(self.out.as_deref(), Kind::FIGURE)?;
        let variant = common.rules.variant()?;
        let mut game = self.position.game(&variant, &self.moves)?;
        ensure!(
            game.played().len() <= MOST_MOVES,
            "--moves: a strip holds up to {MOST_MOVES} moves"
        );
        let table =
            (self.values || self.best_line).then(|| common.table(&variant, self.table.as_deref()));
        let table = table.transpose()?;
        if let Some(table) = table.as_ref().filter(|_| self.best_line) {
            play_best(&mut game, table)?;
        }

        let mut figure = if self.empty { Figure::board(&variant) } else { Figure::strip(&game) };
        if let Some(table) = table.as_ref().filter(|_| self.values) {
            figure = figure.with_values(table)?;
        }
        if self.no_captions {
            figure = figure.without_captions();
        }
        let boards = game.positions().len();
        let svg = figure.with_columns(self.columns.get()).to_svg();
        let summary = format!("a figure of {}", counted(boards as u64, "board"));
        super::deliver(&svg, self.out.as_deref(), &summary, json!({"boards": boards}), common)
    }
}

fn play_best(game: &mut Game, table: &Table) -> Result<()> {
    let (mut judge, mut moves) = (Judge::new(table), Vec::new());
    while game.outcome().is_none() && game.played().len() < MOST_MOVES {
        ensure!(
            judge.moves(game, &mut moves)?,
            "--best-line: the repetition rule leaves the best move unproven; add --repetitions 0"
        );
        let Some(&(best, value)) = moves.iter().rev().max_by_key(|it| it.1) else { break };
        game.play(best)?;
        if value == Value::Draw && game.occurrences(game.position()) > 1 {
            break;
        }
    }
    Ok(())
}

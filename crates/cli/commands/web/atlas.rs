//! `atlas`: the whole game as one HTML page.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use ponghauki_formats::file::Kind;
use ponghauki_lab::json::SummaryJson;
use ponghauki_render::Atlas;
use serde_json::json;

use crate::flags::Common;

const ATLAS: Kind =
    Kind { name: "atlas", start: "<!DOCTYPE html>", mark: ": the whole game</title>" };

/// Write the whole solved game as one web page that prints well
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki atlas --out atlas.html
  ponghauki atlas --variant mu-torere --out mu-torere.html")]
pub struct Args {
    /// The page to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Read a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        ensure!(
            self.out.is_some() || !common.json,
            "--json needs --out, since the page is no JSON"
        );
        common.check_out(self.out.as_deref(), ATLAS)?;
        let table = common.table(&common.rules.variant()?, self.table.as_deref())?;
        let atlas = common.with_solver("Studying", |options| Atlas::new(&table, options))?;
        let facts = json!(SummaryJson::from(atlas.summary()));
        super::deliver(&atlas.to_page(), self.out.as_deref(), "the atlas", facts, common)
    }
}

//! `perft`: the number of move sequences of some length.

use serde_json::json;

use crate::flags::{Common, PositionFlag};

/// Count the move sequences of exactly DEPTH plies, to check a move generator against
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  ponghauki perft 10 --variant shisima")]
pub struct Args {
    /// The length of the sequences
    depth: u32,

    #[command(flatten)]
    position: PositionFlag,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        let variant = common.rules.variant()?;
        let nodes = variant.perft(self.position.position(&variant)?, self.depth)?;
        let json = || json!({"depth": self.depth, "nodes": nodes});
        Ok(common
            .print(json, |out| writeln!(out, "{nodes} move sequences at depth {}", self.depth))?)
    }
}

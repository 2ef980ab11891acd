//! `bench`: the search's speed, and its node count as a fingerprint.

use std::time::Duration;

use ponghauki_formats::grouped;
use ponghauki_formats::text::printable;
use ponghauki_solver::benchmark;
use serde_json::json;

use crate::flags::Common;
use crate::output;

/// Search fixed positions, and print the nodes and the nodes a second
#[derive(clap::Args)]
#[command(after_help = "\
The nodes change only when the search does. With rule flags, that game's start is searched instead.

Example:
  ponghauki bench --depth 6")]
pub struct Args {
    /// The plies to search
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..=200))]
    depth: u32,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        let rules = &common.rules;
        let variants =
            if rules.are_given() { vec![rules.variant()?] } else { benchmark::variants() };
        let runs: Vec<_> =
            variants.iter().map(|variant| benchmark::search(variant, self.depth)).collect();
        let nodes: u64 = runs.iter().map(|&(nodes, _)| nodes).sum();
        let seconds = runs.iter().map(|&(_, time)| time).sum::<Duration>().as_secs_f64();
        let speed = (nodes as f64 / seconds) as u64;
        let counted = || variants.iter().zip(&runs).map(|(variant, run)| (variant.name(), run.0));
        let positions: Vec<_> =
            counted().map(|(name, nodes)| json!({"variant": name, "nodes": nodes})).collect();
        let rows: Vec<_> =
            counted().map(|(name, nodes)| vec![printable(name), grouped(nodes)]).collect();
        Ok(common.print(
            || json!({"nodes": nodes, "nps": speed, "seconds": seconds, "positions": positions}),
            |out| writeln!(out, "{}\n{nodes} nodes {speed} nps", output::columns(&rows, 1)),
        )?)
    }
}

//! Tournaments and tools for bot authors.

pub mod exam;
mod judging;
mod players;
pub mod report;
pub mod review;
mod scoreboard;
mod summary;
pub mod test_engine;
pub mod tournament;

use std::io::{self, Write};
use std::time::Duration;

use clap::value_parser;
use ponghauki_arena::Control;
use ponghauki_formats::text::printable;

/// The limits of each move.
#[derive(clap::Args)]
struct MoveLimits {
    /// Milliseconds for each move [default: 1000, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = |text: &str| milliseconds(text, 0))]
    movetime: Option<Duration>,

    /// Plies to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,

    /// Positions to search for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    #[command(flatten)]
    deadlines: Deadlines,
}

impl MoveLimits {
    fn control(&self) -> Control {
        let Self { movetime: move_time, depth, nodes, .. } = *self;
        Control { move_time, depth, nodes, ..self.deadlines.control() }
    }

    /// Whether those that are given, and that bear on a move, are as in `control`.
    fn agree_with(&self, control: Control) -> bool {
        let Deadlines { margin, timeout, .. } = self.deadlines;
        self.movetime.or(control.move_time) == control.move_time
            && self.depth.or(control.depth) == control.depth
            && self.nodes.or(control.nodes) == control.nodes
            && margin.is_none_or(|it| it == control.margin)
            && timeout.is_none_or(|it| it == control.timeout)
    }
}

/// How long a program is waited for.
#[derive(clap::Args)]
struct Deadlines {
    /// How far a program may overstep its time in all, in milliseconds; under --movetime each move
    /// restores a twentieth [default: 200]
    #[arg(long, value_name = "MS", value_parser = |text: &str| milliseconds(text, 0))]
    margin: Option<Duration>,

    /// The deadline for starting, in milliseconds [default: 10000]
    #[arg(long, value_name = "MS", value_parser = |text: &str| milliseconds(text, 1))]
    startup_timeout: Option<Duration>,

    /// The deadline for each reply that no time limit bounds, in milliseconds [default: 10000]
    #[arg(long, value_name = "MS", value_parser = |text: &str| milliseconds(text, 1))]
    timeout: Option<Duration>,
}

impl Deadlines {
    fn control(&self) -> Control {
        let mut control = Control::default();
        control.margin = self.margin.unwrap_or(control.margin);
        control.startup_timeout = self.startup_timeout.unwrap_or(control.startup_timeout);
        control.timeout = self.timeout.unwrap_or(control.timeout);
        control
    }
}

fn milliseconds(text: &str, least: u64) -> Result<Duration, String> {
    const MOST: u64 = 1_000_000_000;
    let count = text.parse().ok().filter(|count| (least..=MOST).contains(count));
    count
        .map(Duration::from_millis)
        .ok_or_else(|| format!("use a whole number of milliseconds from {least} to {MOST}"))
}

fn warn(text: &str) {
    // On a terminal, this first clears any progress bar from the line.
    let terminal = console::Term::stderr();
    if terminal.is_term() {
        terminal.clear_line().ok();
    }
    writeln!(io::stderr(), "warning: {}", printable(text)).ok();
}

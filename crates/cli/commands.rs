//! The commands, each in a module of its own.

mod analyze;
mod arena;
mod bench;
mod completions;
pub mod engine;
mod interactive;
mod lab;
mod perft;
mod solve;
mod variants;
mod web;

use std::io;

use crate::flags::Common;

/// How a command ended that did not meet bad input.
pub enum Verdict {
    Done,
    CheckFailed,
    /// A check found neither a proof nor a counterexample.
    Unproven,
}

impl Verdict {
    /// The verdict of a check whose report was `printed`. A reader that has seen enough and closed
    /// the pipe must not turn a failed check into a success.
    fn of_check(passed: bool, printed: io::Result<()>) -> anyhow::Result<Self> {
        match printed {
            Err(why) if why.kind() != io::ErrorKind::BrokenPipe => Err(why.into()),
            _ => Ok(if passed { Self::Done } else { Self::CheckFailed }),
        }
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Interactive(interactive::Command),
    #[command(flatten)]
    Web(web::Command),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Perft(perft::Args),
    Variants(variants::Args),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Lab(lab::Command),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        match self {
            Self::Interactive(command) => command.run(common),
            Self::Web(command) => command.run(common),
            Self::Solve(args) => args.run(common),
            Self::Analyze(args) => args.run(common),
            Self::Perft(args) => args.run(common),
            Self::Variants(args) => args.run(common),
            Self::Arena(command) => command.run(common),
            Self::Lab(command) => command.run(common),
            Self::Bench(args) => args.run(common),
            Self::Completions(args) => args.run(),
        }
    }
}

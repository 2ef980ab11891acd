//! The `ponghauki` command: arguments, terminal output and exit codes.

mod commands;
mod flags;
mod interrupt;
mod output;
mod progress;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use ponghauki_formats::file::TargetError;
use ponghauki_formats::text::printable;
use ponghauki_solver::SolveError;

use commands::{Command, Verdict, engine};
use flags::Common;

/// Pong Hau K'i and its sister games. With no command, this is an engine that speaks UGI, UCI
/// or CECP on standard input and output.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  ponghauki --level medium --variant diagonal
  ponghauki solve --join a3-c3

Exit status: 0 done, 1 a check failed, 2 bad input, 3 a check is not proven."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Args,
    #[command(flatten)]
    common: Common,
}

impl Cli {
    fn run(self) -> anyhow::Result<Verdict> {
        self.common.rules.check_none_lost(std::env::args_os())?;
        self.common.start_threads()?;
        match self.command {
            Some(_) if self.engine.is_given() => {
                anyhow::bail!("--level, --seed and --table belong after the command's name")
            }
            Some(command) => command.run(&self.common),
            None => self.engine.run(&self.common),
        }
    }
}

fn main() -> ExitCode {
    // The shells of Windows leave it to each program to expand `shards/*`.
    match Cli::parse_from(wild::args_os()).run() {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::CheckFailed) => ExitCode::from(1),
        Ok(Verdict::Unproven) => ExitCode::from(3),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let message = printable(&format!("{error:#}"));
            // With standard error closed as well, the exit status is all that is left to give.
            writeln!(io::stderr(), "error: {message}{}", cure(&error)).ok();
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// The part of a cure that names a flag, which libraries know nothing of.
fn cure(error: &anyhow::Error) -> &'static str {
    let cure = |cause: &(dyn Error + 'static)| match (cause.downcast_ref(), cause.downcast_ref()) {
        (Some(SolveError::OverBudget { .. }), _) => Some("; raise --memory or use a smaller board"),
        (_, Some(TargetError::OtherKind(_))) => Some(", or add --force"),
        _ => None,
    };
    error.chain().find_map(cure).unwrap_or_default()
}

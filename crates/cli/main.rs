//! The `ponghauki` command: arguments, terminal output and exit codes.

mod commands;
mod flags;
mod interrupt;
mod output;
mod progress;

use std::error::Error;
use std::io::{self, ErrorKind::BrokenPipe, Write};
use std::process::ExitCode;

use clap::Parser;
use ponghauki_arena::ArenaError;
use ponghauki_formats::file::TargetError;
use ponghauki_formats::text::printable;
use ponghauki_solver::SolveError;
use ponghauki_web::ServeError;

use commands::{Command, Verdict, engine};
use flags::{Common, PlayFlags};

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
    engine: PlayFlags,
    #[command(flatten)]
    common: Common,
}

impl Cli {
    fn run(self) -> anyhow::Result<Verdict> {
        self.common.rules.check_none_lost(std::env::args_os())?;
        self.common.start_threads()?;
        let PlayFlags { level, seed, table } = &self.engine;
        match self.command {
            Some(_) if level.is_some() || seed.is_some() || table.is_some() => {
                anyhow::bail!("--level, --seed and --table belong after the command's name")
            }
            Some(command) => command.run(&self.common),
            None => engine::run(&self.engine, &self.common).map(|()| Verdict::Done),
        }
    }
}

fn main() -> ExitCode {
    // The shells of Windows leave it to each program to expand `shards/*`.
    match Cli::parse_from(wild::args_os()).run() {
        Ok(Verdict::Done) => ExitCode::SUCCESS,
        Ok(Verdict::CheckFailed) => ExitCode::from(1),
        Ok(Verdict::Unproven) => ExitCode::from(3),
        Ok(Verdict::Interrupted(signal)) => ExitCode::from(128 + signal as u8),
        Err(error) if cause(&error).map(io::Error::kind) == Some(BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            let message = printable(&format!("{error:#}{}", cure(&error)));
            // With standard error closed as well, the exit status is all that is left to give.
            writeln!(io::stderr(), "error: {message}").ok();
            ExitCode::from(2)
        }
    }
}

fn cause<E: Error + 'static>(error: &anyhow::Error) -> Option<&E> {
    error.chain().find_map(|cause| cause.downcast_ref())
}

/// The part of a cure that names a flag, which libraries know nothing of.
fn cure(error: &anyhow::Error) -> String {
    let of_arena = match cause(error) {
        Some(ArenaError::EarlierRun(_)) => {
            "; add --resume to finish that or --extend to add to it, or name another folder"
        }
        Some(ArenaError::Grown(_)) => "; add --extend to play what that adds",
        Some(ArenaError::Resubmitted(name)) => {
            let name = shlex::try_quote(name).unwrap_or_default();
            &format!("; restore it, or add --replay {name} to play them again")
        }
        Some(ArenaError::NoSandbox(_)) => {
            "; or, if you trust every bot with all your files, give --no-sandbox"
        }
        _ => "",
    };
    let cure = match (cause(error), cause(error), cause(error)) {
        (Some(SolveError::OverBudget { .. }), ..) => "; raise --memory or use a smaller board",
        (_, Some(TargetError::OtherKind(_)), _) => ", or add --force",
        (.., Some(ServeError::Listen { .. })) => "; choose another --port or --host",
        (.., Some(ServeError::Store { .. })) => "; choose another folder with --data",
        _ => of_arena,
    };
    cure.to_owned()
}

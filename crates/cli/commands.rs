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
    /// The signal with this number ended it.
    Interrupted(i32),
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

    /// The verdict of a command that `printed` what it had, even if a `signal` came.
    fn after(signal: Option<i32>, printed: io::Result<()>) -> anyhow::Result<Self> {
        Ok(signal.map_or(printed.map(|()| Self::Done), |it| Ok(Self::Interrupted(it)))?)
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    Play(interactive::play::Args),
    Xboard(interactive::xboard::Args),
    Serve(web::serve::Args),
    Atlas(web::atlas::Args),
    Draw(web::draw::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Perft(perft::Args),
    Variants(variants::Args),
    Match(Box<arena::tournament::Args>),
    Review(arena::review::Args),
    Report(arena::report::Args),
    TestEngine(arena::test_engine::Args),
    Exam(Box<arena::exam::Args>),
    Check(lab::check::Args),
    Compare(lab::compare::Args),
    Odds(lab::odds::Args),
    Survey(lab::survey::Args),
    Export(lab::export::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        match self {
            Self::Play(args) => return args.run(common),
            Self::Match(args) => return args.run(common),
            Self::TestEngine(args) => return args.run(common),
            Self::Exam(args) => return args.run(common),
            Self::Check(args) => return args.run(common),
            Self::Xboard(args) => args.run(common)?,
            Self::Serve(args) => args.run(common)?,
            Self::Atlas(args) => args.run(common)?,
            Self::Draw(args) => args.run(common)?,
            Self::Solve(args) => args.run(common)?,
            Self::Analyze(args) => args.run(common)?,
            Self::Perft(args) => args.run(common)?,
            Self::Variants(args) => args.run(common)?,
            Self::Review(args) => args.run(common)?,
            Self::Report(args) => args.run(common)?,
            Self::Compare(args) => args.run(common)?,
            Self::Odds(args) => args.run(common)?,
            Self::Survey(args) => args.run(common)?,
            Self::Export(args) => args.run(common)?,
            Self::Bench(args) => args.run(common)?,
            Self::Completions(args) => args.run()?,
        }
        Ok(Verdict::Done)
    }
}

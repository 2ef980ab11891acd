//! `test-engine`: checking a bot's protocol and rules.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use ponghauki_arena::{Check, Entrant, Examination, Grade, Supervisor};
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use serde_json::json;

use super::{Deadlines, exit_on};
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output;

/// Check a bot's protocol and rules, and say what to fix
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki test-engine \"python3 bot.py\"
  ponghauki test-engine --variant mu-torere -- ./bot --fast

Exit status: 0 if no check fails, warnings or not, and 1 otherwise.")]
pub struct Args {
    /// The bot's command line, in quotes or as separate words
    #[arg(required = true)]
    command: Vec<String>,

    #[command(flatten)]
    deadlines: Deadlines,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Verdict> {
        let entrant = match &self.command[..] {
            [line] => Entrant::parse(line)?,
            words => Entrant::from_words(words.to_vec())?,
        };
        let mut examination = Examination::new(&common.rules.variant()?, entrant);
        let supervisor = Supervisor::install()?;
        (examination.control, examination.stop) =
            (self.deadlines.control(), supervisor.stop_flag());
        let checks = examination.run(|check| {
            if !common.json {
                // A failure to write shows again with the last line.
                output::print(|out| describe(out, check)).ok();
            }
        });
        exit_on(supervisor.finish());
        let checks = checks?;
        let count = |grade| checks.iter().filter(|check| check.grade == grade).count() as u64;
        let passed = count(Grade::Fail) == 0;
        let printed = if common.json {
            output::print_json(&json!({"passed": passed, "checks": checks}))
        } else {
            let failures = counted(count(Grade::Fail), "failure");
            let warnings = counted(count(Grade::Warn), "warning");
            let verdict = if passed { "Ready to play" } else { "Not ready" };
            output::print(|out| writeln!(out, "\n{verdict}: {failures}, {warnings}."))
        };
        Verdict::of_check(passed, printed)
    }
}

fn describe(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    let (word, colour) = match check.grade {
        Grade::Pass => ("pass", AnsiColor::Green),
        Grade::Warn => ("warn", AnsiColor::Yellow),
        _ => ("FAIL", AnsiColor::Red),
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    writeln!(out, "{style}{word}{style:#}  {:<12}  {}", check.name, printable(&check.detail))?;
    check.fix.map_or(Ok(()), |fix| writeln!(out, "{:>18}  {fix}", "fix:"))
}

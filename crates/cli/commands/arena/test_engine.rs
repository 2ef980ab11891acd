//! `test-engine`: checking the protocol and rules of one bot, or of a class.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use ponghauki_arena::{Check, Conformance, Entrant, Grade, Supervisor};
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use ponghauki_solver::Budget;
use serde_json::{Value, json};

use super::Deadlines;
use super::players::SandboxFlags;
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output;
use crate::progress::Bar;

/// Check a bot's protocol and rules, and say what to fix
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki test-engine \"python3 bot.py\"
  ponghauki test-engine --variant mu-torere -- ./bot --fast
  ponghauki test-engine --submissions class

Exit status: 0 if no check fails, warnings or not, and 1 otherwise.")]
pub struct Args {
    /// The bot's command line, in quotes or as separate words; or a tournament file, or a folder or zip
    /// of submissions
    #[arg(required_unless_present = "submissions")]
    command: Vec<String>,

    /// Bots at once
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroUsize,

    #[command(flatten)]
    deadlines: Deadlines,

    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let (variant, (entrants, is_class)) = (common.rules.variant()?, self.entrants()?);
        let (control, budget) = (self.deadlines.control(), Budget::new());
        let (supervisor, tests) =
            (Supervisor::install(&budget)?, Conformance { variant, control, budget });
        let verdict = match &entrants[..] {
            [only] if !is_class => check_one(&tests, only, common),
            class => check_class(&tests, class, self.concurrency, common),
        };
        supervisor.finish().map_or(verdict, |signal| Ok(Verdict::Interrupted(signal)))
    }

    /// The bots, and whether they come from a file or a folder.
    fn entrants(&self) -> Result<(Vec<Entrant>, bool)> {
        let (mut file, mut folder, mut named) = (None, self.sandbox.submissions.as_deref(), None);
        let is_json =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
        match &self.command[..] {
            [] => {}
            [path] if folder.is_none() && (is_folder(path) || path.ends_with(".zip")) => {
                folder = Some(Path::new(path))
            }
            [path]
                if is_json(path.as_ref()) && (Path::new(path).exists() || !path.contains(' ')) =>
            {
                file = Some(Path::new(path));
            }
            [line] => named = Some(Entrant::parse(line)?),
            words => named = Some(Entrant::from_words(words.to_vec())?),
        }
        let mut entrants =
            self.sandbox.entrants(file, folder, named.into_iter().collect(), &[], None)?;
        let is_class = file.is_some() || folder.is_some();
        entrants.retain(|entrant| !(is_class && entrant.is_built_in()));
        ensure!(!entrants.is_empty(), "the file lists no program, and a level speaks no protocol");
        Ok((entrants, is_class))
    }
}

/// A program on the `PATH` comes first, as it does in a shell.
fn is_folder(word: &str) -> bool {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    Path::new(word).is_dir()
        && !std::env::split_paths(&search_path).any(|it| it.join(word).is_file())
}

fn check_one(tests: &Conformance, entrant: &Entrant, common: &Common) -> Result<Verdict> {
    let checks = tests.check(entrant, |check| {
        if !common.json {
            // A failure to write shows again with the last line.
            output::print(|out| describe(out, check)).ok();
        }
    })?;
    tests.budget.check()?;
    let passed = count(&checks, Grade::Fail) == 0;
    let failures = counted(count(&checks, Grade::Fail), "failure");
    let warnings = counted(count(&checks, Grade::Warn), "warning");
    let verdict = if passed { "Ready to play" } else { "Not ready" };
    let json = || json!({"passed": passed, "checks": checks});
    let printed = common.print(json, |out| writeln!(out, "\n{verdict}: {failures}, {warnings}."));
    Verdict::of_check(passed, printed)
}

fn check_class(
    tests: &Conformance,
    class: &[Entrant],
    at_once: NonZeroUsize,
    common: &Common,
) -> Result<Verdict> {
    let bar = Bar::new("Checking");
    let reports = tests.check_all(class, at_once, &|done| bar.show(done, class.len() as u64))?;
    drop(bar);
    tests.budget.check()?;
    let is_ready = |checks: &[Check]| count(checks, Grade::Fail) == 0;
    let ready = reports.iter().filter(|(_, checks)| is_ready(checks)).count();
    let player = |((name, checks), entrant): (&(String, Vec<Check>), &Entrant)| {
        let (passed, submitted) = (is_ready(checks), entrant.submitted());
        json!({"name": name, "passed": passed, "submitted": submitted, "checks": checks})
    };
    let players: Value = reports.iter().zip(class).map(player).collect();
    let json = || json!({"passed": ready == class.len(), "players": players});
    let printed = common.print(json, |out| {
        describe_class(out, &reports, class)?;
        writeln!(out, "\nReady to play: {ready} of {}.", class.len())
    });
    Verdict::of_check(ready == class.len(), printed)
}

fn count(checks: &[Check], grade: Grade) -> u64 {
    checks.iter().filter(|check| check.grade == grade).count() as u64
}

fn describe_class(
    out: &mut dyn Write,
    reports: &[(String, Vec<Check>)],
    class: &[Entrant],
) -> io::Result<()> {
    let file = class.iter().any(|it| it.submitted().is_some()).then_some("File");
    let heads =
        ["Player"].into_iter().chain(Check::names()).chain(file).map(str::to_owned).collect();
    let row = |((name, checks), entrant): (&(String, Vec<Check>), &Entrant)| {
        let grade = |column| checks.iter().rfind(|it| it.name == column).map(|it| word(it.grade));
        let grades = Check::names().map(|column| output::or_dash(grade(column)));
        let file = entrant.submitted().map(|it| printable(&it.to_string()));
        [printable(name)].into_iter().chain(grades).chain(file).collect()
    };
    let rows: Vec<Vec<String>> =
        [heads].into_iter().chain(reports.iter().zip(class).map(row)).collect();
    write!(out, "{}", output::columns(&rows, usize::MAX))?;
    for (name, checks) in reports {
        // The first failure is often the cause of the others.
        let first = |grade| checks.iter().find(|check| check.grade == grade);
        if let Some(check) = first(Grade::Fail).or_else(|| first(Grade::Warn)) {
            writeln!(out, "\n{}", printable(name))?;
            describe(out, check)?;
        }
    }
    Ok(())
}

fn describe(out: &mut dyn Write, check: &Check) -> io::Result<()> {
    writeln!(out, "{}  {:<12}  {}", word(check.grade), check.name, printable(&check.detail))?;
    check.fix.map_or(Ok(()), |fix| writeln!(out, "{:>18}  {fix}", "fix:"))
}

fn word(grade: Grade) -> String {
    let (word, colour) = match grade {
        Grade::Pass => ("pass", AnsiColor::Green),
        Grade::Warn => ("warn", AnsiColor::Yellow),
        Grade::Fail => ("FAIL", AnsiColor::Red),
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{word}{style:#}")
}

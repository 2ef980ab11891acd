//! `match`, `review` and `test-engine`, through the real binary.

mod books;
mod clocks;
#[cfg(unix)]
mod conformance;
mod coverage;
#[cfg(unix)]
mod dialogue;
mod exam;
#[cfg(unix)]
mod faults;
mod files;
#[cfg(target_os = "linux")]
mod grading;
mod late_work;
mod new_rules;
#[cfg(unix)]
mod opponent;
mod ratings;
mod resume;
mod review;
#[cfg(target_os = "linux")]
mod sandbox;
mod schedules;
#[cfg(unix)]
mod shutdown;
mod starter;
#[cfg(target_os = "linux")]
mod submissions;
mod swiss;
mod verdicts;

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{BINARY, Finished};
use serde_json::Value;

/// A folder to run commands in. Its name has a space and an accent, as users' folders do.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("année 1 ").tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    fn records(&self, folder: &str) -> Vec<Value> {
        let lines = self.read(&format!("{folder}/games.jsonl"));
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The binary with the arguments of a command line.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    fn run(&self, line: &str) -> Finished {
        crate::support::finish(self.command(line), "")
    }

    #[track_caller]
    fn succeed(&self, line: &str) -> Finished {
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "{line}: {run:?}");
        run
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{line} --json")).stdout).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, line: &str, parts: &[&str]) {
        let run = self.run(line);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{line}: {run:?}");
        assert_holds(&run.stderr, parts);
    }
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in {text:?}"));
}

/// A command line as one argument.
fn quoted(words: &[&str]) -> String {
    shlex::try_quote(&shlex::try_join(words.iter().copied()).unwrap()).unwrap().into_owned()
}

/// The real engine with one of the faults of `faulty.sh`, as one argument.
#[cfg(unix)]
fn faulty(fault: &str) -> String {
    quoted(&["sh", &crate::support::data("bots/faulty.sh"), fault, BINARY])
}

/// `fixed.sh` with these arguments, as one argument.
#[cfg(unix)]
fn fixed(arguments: &[&str]) -> String {
    quoted(&[&["sh", &crate::support::data("bots/fixed.sh")], arguments].concat())
}

/// Deadlines that no sound bot misses, however busy the machine.
const PATIENT: &str = "--margin 100000 --timeout 100000 --startup-timeout 100000";

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened that {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

#[track_caller]
fn standing<'a>(results: &'a Value, name: &str) -> &'a Value {
    let mut all = results["standings"].as_array().unwrap().iter();
    all.find(|standing| standing["name"].as_str().unwrap().contains(name)).unwrap()
}

fn column<'a>(records: &'a [Value], key: &str) -> Vec<&'a str> {
    records.iter().map(|record| record[key].as_str().unwrap()).collect()
}

//! Solves that go through the disk.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use ponghauki_rules::Variant;
use ponghauki_solver::{Budget, SolveError, SolveOptions, StagedSolve, Table};
use tempfile::TempDir;

use crate::support::{assert_refused, command, finish, json, text};

/// Many stages, with placements, captures and slides, of which a few fit in [`LITTLE`].
const RULES: [&str; 4] = ["--variant", BOARD, "--hand", "5"];
const BOARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/boards/six-mens-morris.json");
const LITTLE: &str = "1450kB";

struct Desk {
    _folder: TempDir,
    target: PathBuf,
    stages: PathBuf,
    variant: Variant,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a $table's name");
        let file = text(&[&["variants"], &RULES[1..]].concat());
        let variant = ponghauki_formats::variant::parse(&file, "").unwrap();
        Self { stages: target.with_added_extension("stages"), _folder: folder, target, variant }
    }

    fn args<'a>(&'a self, more: &[&'a str]) -> Vec<&'a str> {
        [&["solve", "--out", self.target.to_str().unwrap()], &RULES[..], more].concat()
    }

    /// The file of a solve that never left memory.
    fn expected(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        Table::solve(&self.variant)
            .unwrap()
            .write_to(&mut bytes, &SolveOptions::default())
            .unwrap();
        bytes
    }

    #[track_caller]
    fn assert_finished(&self) {
        assert!(fs::read(&self.target).unwrap() == self.expected() && !self.stages.exists());
    }

    /// Solves with this much work, and returns the work spent.
    fn solve(&self, work: u64) -> Result<u64, SolveError> {
        let budget = Budget::new().with_work(work);
        let options = SolveOptions::default()
            .memory(LITTLE.parse::<bytesize::ByteSize>().unwrap().0)
            .budget(&budget);
        StagedSolve::new(&self.variant, &self.target).solve(&options).map(|_| budget.spent())
    }
}

fn stage_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.filter(|path| path.extension().is_some()).collect();
    files.sort();
    files
}

#[test]
fn the_file_is_the_same_for_any_memory_and_threads() {
    for flags in [&[][..], &["--memory", LITTLE], &["--memory", LITTLE, "--threads", "3"]] {
        let desk = Desk::new();
        assert_eq!(
            json(&desk.args(flags))["materials"],
            json(&[&["solve"], &RULES[..]].concat())["materials"]
        );
        desk.assert_finished();
    }
}

#[test]
fn a_stopped_solve_goes_on_from_its_sound_stages() {
    let (desk, whole) = (Desk::new(), Desk::new().solve(u64::MAX).unwrap());
    assert!(matches!(desk.solve(whole * 2 / 3), Err(SolveError::Stopped(_))));
    let files = stage_files(&desk.stages);
    assert!(files.len() > 3 && !desk.target.exists());
    assert!(desk.solve(u64::MAX).unwrap() < whole * 2 / 3);

    // As after a power cut: one is cut short, one has lost a byte, and one is another's copy.
    let [cut, mut changed] = [0, 1].map(|number| fs::read(&files[number]).unwrap());
    *changed.last_mut().unwrap() ^= 1;
    fs::write(&files[0], &cut[..cut.len() / 2]).unwrap();
    fs::write(&files[1], changed).unwrap();
    fs::write(&files[2], cut).unwrap();
    text(&desk.args(&[]));
    desk.assert_finished();
}

#[test]
fn a_sound_table_is_only_reported_and_a_damaged_one_is_solved_again() {
    let desk = Desk::new();
    let report = json(&desk.args(&[]));
    // No solve fits in this.
    assert_eq!(json(&desk.args(&["--memory", "1kB"]))["materials"], report["materials"]);
    let verify = [&["solve", "--verify", desk.target.to_str().unwrap()], &RULES[..]].concat();
    assert!(json(&verify)["verified"].as_u64() > Some(100_000));

    let mut bytes = desk.expected();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&desk.target, bytes).unwrap();
    assert_refused(&verify, &["damaged"]);
    text(&desk.args(&[]));
    desk.assert_finished();
}

#[test]
fn refusals_say_what_is_short() {
    let desk = Desk::new();
    assert_refused(
        &[&["solve", "--memory", LITTLE], &RULES[..]].concat(),
        &["add --out FILE", "disk"],
    );
    assert_refused(&desk.args(&["--memory", "1kB"]), &["--memory"]);
    assert_refused(&desk.args(&["--stage", "9999"]), &["stage 9999"]);
    assert!(!desk.stages.exists());

    fs::create_dir(&desk.stages).unwrap();
    let lock = File::create(desk.stages.join("lock")).unwrap();
    lock.lock().unwrap();
    assert_refused(&desk.args(&[]), &["another solve"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_finished_stages() {
    let desk = Desk::new();
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 20; exec "$@""#, "sh", crate::support::BINARY]);
    limited.args(desk.args(&["--memory", LITTLE]));
    assert_eq!(finish(limited, "").status, Some(2));
    assert!(!stage_files(&desk.stages).is_empty() && !desk.target.exists());
    text(&desk.args(&["--memory", LITTLE]));
    desk.assert_finished();
}

#[cfg(unix)]
#[test]
#[ignore = "needs make"]
fn make_follows_the_plan_to_the_same_file() {
    let desk = Desk::new();
    let plan = finish(command(&desk.args(&["--plan"])), "").stdout;
    assert!(!desk.target.exists() && !desk.stages.exists());
    for _ in 0..2 {
        let mut make = Command::new("make");
        make.args(["-j", "3", "-f", "-", "RUN=env"]);
        let run = finish(make, plan.clone());
        assert!(run.status == Some(0) && run.stdout.contains("&& env "), "{run:?}");
        desk.assert_finished();
    }
}

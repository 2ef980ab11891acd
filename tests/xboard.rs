//! `ponghauki xboard`. The tests that need XBoard itself are ignored; `.ci/run --all` runs them.

#![cfg(unix)]

mod desktop;
mod mouse;
pub mod notation;
mod real;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Finished, command, data, finish};
use tempfile::TempDir;

struct Launcher {
    cache: TempDir,
}

impl Launcher {
    fn new(folder_name: &str) -> Self {
        Self { cache: tempfile::Builder::new().prefix(folder_name).tempdir().unwrap() }
    }

    /// Runs `ponghauki xboard` with `program` in XBoard's place.
    fn run(&self, program: &str, args: &[&str]) -> Finished {
        let mut launcher = command(&[&["xboard"], args].concat());
        launcher.env("XDG_CACHE_HOME", self.cache.path()).env("XBOARD", program);
        finish(launcher, "")
    }

    fn printed(&self, args: &[&str]) -> Vec<String> {
        let run = self.run("xboard", &[&["--print"], args].concat());
        assert_eq!(run.status, Some(0), "{run:?}");
        shlex::split(&run.stdout).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, program: &str, args: &[&str], part: &str) {
        let run = self.run(program, args);
        assert!(run.status == Some(2) && run.stderr.contains(part), "{run:?}");
    }
}

fn value<'a>(words: &'a [String], flag: &str) -> Option<&'a str> {
    words.iter().skip_while(|word| *word != flag).nth(1).map(String::as_str)
}

#[test]
fn the_printed_engine_plays_the_given_rules_at_the_given_level() {
    let launcher = Launcher::new("é $HOME; 'x ");
    let words = launcher.printed(&["--variant", "diagonal", "--join", "a3-c3", "--level", "easy"]);
    let engine = shlex::split(value(&words, "-fcp").unwrap()).unwrap();
    assert_eq!(fs::canonicalize(&engine[0]).unwrap(), fs::canonicalize(BINARY).unwrap());
    let mut started = Command::new(&engine[0]);
    started.args(&engine[1..]).current_dir(value(&words, "-firstDirectory").unwrap());
    let script = "xboard\nprotover 2\nforce\na3b2\nlift c3\n";
    let answers = finish(started, script).stdout;
    assert!(answers.contains("*easy") && answers.ends_with("highlight Y2/3/3\n"), "{answers}");
}

#[test]
fn the_stones_and_the_backdrop_outlast_the_command() {
    let launcher = Launcher::new("cache");
    let white = |args| {
        let words = launcher.printed(args);
        let folder = Path::new(value(&words, "-pieceImageDirectory").unwrap());
        ["White", "Black"]
            .map(|c| fs::read_to_string(folder.join(format!("{c}Advisor.svg"))).unwrap())
    };
    let ([red, blue], swapped) = (white(&[]), white(&["--start", "xx.oo o"]));
    assert_ne!(red, blue);
    assert_eq!([blue, red], swapped);

    let backdrop =
        |args| value(&launcher.printed(args), "-liteBackTextureFile").unwrap().to_owned();
    let (classic, joined) = (backdrop(&[]), backdrop(&["--join", "a3-c3"]));
    assert!(backdrop(&["--variant", "achi"]).ends_with("-7x3.png"));
    let (classic, joined) = (fs::read(classic).unwrap(), fs::read(joined).unwrap());
    assert!(classic.starts_with(b"\x89PNG") && classic != joined);
}

#[test]
fn the_side_sets_xboards_mode() {
    let launcher = Launcher::new("cache");
    let mode = |args| value(&launcher.printed(args), "-mode").map(str::to_owned);
    assert_eq!(mode(&[]), None);
    assert_eq!(mode(&["--side", "o"]).unwrap(), "MachineWhite");
    assert_eq!(mode(&["--side", "x", "--start", "xx.oo o"]).unwrap(), "MachineWhite");
    assert_eq!(mode(&["--side", "both"]).unwrap(), "EditGame");
}

#[test]
fn what_is_printed_is_what_runs() {
    let (launcher, args) = (Launcher::new("cache"), ["--seed", "3", "--", "-size", "40"]);
    let words = launcher.printed(&args);
    assert!(words.ends_with(&["-size".into(), "40".into()]));
    assert_eq!(launcher.run("echo", &args).stdout.trim_end(), words[1..].join(" "));
    let json = launcher.run("xboard", &[&["--print", "--json"], &args[..]].concat()).stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["command"][0], "xboard");
}

#[test]
fn what_cannot_work_is_refused_with_its_cure() {
    let launcher = Launcher::new("cache");
    launcher.assert_refused("no-such-xboard", &[], "sudo apt install xboard");
    launcher.assert_refused("false", &[], "graphical display");
    launcher.assert_refused("true", &["--json"], "--print");
    launcher.assert_refused("true", &["--table", "missing.table"], "missing.table");
    launcher.assert_refused("true", &["--variant", &data("boards/wheel-20-10.json")], "no grid");
    Launcher::new("a}b").assert_refused("true", &[], "XBoard cannot read");
    let blocked = Launcher::new("cache");
    fs::write(blocked.cache.path().join("ponghauki"), "").unwrap();
    blocked.assert_refused("true", &[], "set XDG_CACHE_HOME");
}

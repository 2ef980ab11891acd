//! What the sandbox costs: the games a second with it, as a share of those without. It needs
//! bubblewrap and Python.

use std::process::Command;
use std::time::Instant;

const BINARY: &str = env!("CARGO_BIN_EXE_ponghauki");
const STARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/starters/python/bot.py");
const ROUNDS: usize = 9;

/// The seconds of a whole match of `engine` against itself, start-up included.
fn seconds(engine: &str, games: usize, flags: &[&str]) -> f64 {
    let mut command = Command::new(BINARY);
    command.args(["match", "--json", "--tc", "1+0.01", "--games", &games.to_string()]).args(flags);
    let started = Instant::now();
    let output = command.args(["--engine", engine, "--engine", engine]).output().unwrap();
    let elapsed = started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{output:?}");
    let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(results["incidents"], serde_json::json!([]));
    elapsed
}

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag and without optimization.
    if !std::env::args().any(|arg| arg == "--bench") {
        return;
    }
    let python = shlex::try_join(["python3", STARTER]).unwrap();
    for (name, engine, games) in [
        ("the engine", BINARY, 100),
        ("the engine", BINARY, 1_000),
        ("the Python starter", &python, 1_000),
    ] {
        let share = |_| seconds(engine, games, &[]) / seconds(engine, games, &["--sandbox"]);
        let mut shares: Vec<f64> = (0..ROUNDS).map(share).collect();
        shares.sort_by(f64::total_cmp);
        println!("{games} games of {name}: {:.2} of the speed", shares[ROUNDS / 2]);
    }
}

//! Games a second between engine processes and between built-in levels, memory in long runs, and
//! the time that ratings take.
//!
//! With `CUTEGAMES` set to the path of Cute Games, that plays the same match for comparison.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use ponghauki_arena::{Entrant, Tournament};
use ponghauki_rules::Variant;
use ponghauki_solver::Table;
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_ponghauki");
const PROCESS_GAMES: usize = 1_000;
const LEVEL_GAMES: usize = 1_000_000;
const ROUNDS: usize = 11;

/// The games a second of a whole command, start-up included, and what it printed.
fn timed(command: &mut Command, games: usize) -> (f64, Vec<u8>) {
    let started = Instant::now();
    let output = command.output().unwrap();
    let rate = games as f64 / started.elapsed().as_secs_f64();
    assert!(output.status.success(), "{output:?}");
    (rate, output.stdout)
}

fn play(engines: [&str; 2], games: usize, folder: &Path, flags: &[&str]) -> (f64, Value) {
    let mut command = Command::new(BINARY);
    command.args(["match", "--json", "--games", &games.to_string()]).args(flags);
    command.args(["--engine", engines[0], "--engine", engines[1]]).current_dir(folder);
    let (rate, printed) = timed(&mut command, games);
    let results: Value = serde_json::from_slice(&printed).unwrap();
    assert_eq!(results["games"], games);
    (rate, results)
}

fn assert_all_drawn(pgn: &Path) {
    let draws = fs::read_to_string(pgn).unwrap().matches("[Result \"1/2-1/2\"]").count();
    assert_eq!(draws, PROCESS_GAMES);
}

fn own_match(concurrency: usize) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--tc", "1+0.01", "--out", "run", "--concurrency", &concurrency.to_string()];
    let (rate, _) = play([BINARY; 2], PROCESS_GAMES, folder.path(), &flags);
    assert_all_drawn(&folder.path().join("run/games.pgn"));
    rate
}

fn peer_match(peer: &Path, concurrency: usize) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let settings = json!({
        "games": PROCESS_GAMES,
        "concurrency": concurrency,
        "ratinginterval": PROCESS_GAMES,
        "openings": {"path": "openings.txt"},
        "timecontrol": {"type": "clock", "time": 1000, "increment": 10},
        "pgn": {"enabled": true, "path": "games.pgn"},
        "engines": [{"name": "A", "path": BINARY}, {"name": "B", "path": BINARY}],
    });
    fs::write(folder.path().join("openings.txt"), "startpos\n").unwrap();
    fs::write(folder.path().join("settings.json"), settings.to_string()).unwrap();
    let mut command = Command::new(peer);
    command.args(["--settings", "settings.json"]).current_dir(folder.path());
    let (rate, _) = timed(&mut command, PROCESS_GAMES);
    assert_all_drawn(&folder.path().join("games.pgn"));
    rate
}

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

fn between_processes() {
    let peer = std::env::var_os("CUTEGAMES").map(|path| fs::canonicalize(path).expect("CUTEGAMES"));
    println!("Two engine processes, {PROCESS_GAMES} games at 1+0.01, records on:");
    for concurrency in [1, 2] {
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            own.push(own_match(concurrency));
            others.extend(peer.as_deref().map(|peer| peer_match(peer, concurrency)));
        }
        let own = median(own);
        let comparison = match peer.as_ref().map(|_| median(others)) {
            Some(other) => format!("Cute Games {other:.0}; {:.1} times as many", own / other),
            None => "set CUTEGAMES to the path of Cute Games to compare".to_owned(),
        };
        println!("  concurrency {concurrency}: {own:.0} games/s; {comparison}");
    }
}

fn between_levels() {
    println!("Built-in levels, {LEVEL_GAMES} games on all cores, every move judged, no records:");
    for engines in [
        ["level:random", "level:random"],
        ["level:perfect", "level:random"],
        ["level:perfect", "level:perfect"],
        ["level:trapper", "level:medium"],
    ] {
        let (rate, results) = play(engines, LEVEL_GAMES, Path::new("."), &["--seed", "1"]);
        let lost = results["pairings"][0]["losses"].as_u64().unwrap();
        assert_eq!(lost > 0, engines[0] == "level:random");
        println!("  {} against {}: {rate:.0} games/s", engines[0], engines[1]);
    }
}

fn rating_a_thousand_players() {
    let levels = ["level:random", "level:perfect"].map(|level| Entrant::parse(level).unwrap());
    let classic = Variant::classic();
    let mut tournament =
        Tournament::new(&classic, levels.into_iter().cycle().take(1_000).collect());
    (tournament.games, tournament.table) = (2, Some(Table::solve(&classic).unwrap()));
    let standings = tournament.play(&|_| {}).unwrap().standings;
    let started = Instant::now();
    assert_eq!(standings.ranking().players.len(), 1_000);
    println!("Rating 1,000 players of a round robin: {:.1} s", started.elapsed().as_secs_f64());
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

/// Runs in this process, and before anything else has raised its peak.
fn memory() {
    println!("Peak memory, random against random at concurrency 2, records on:");
    for games in [100_000, 1_000_000] {
        let (folder, classic) = (tempfile::tempdir().unwrap(), Variant::classic());
        let mut tournament =
            Tournament::new(&classic, vec![Entrant::parse("level:random").unwrap(); 2]);
        (tournament.games, tournament.out) = (games, Some(folder.path().to_owned()));
        tournament.table = Some(Table::solve(&classic).unwrap());
        tournament.concurrency = 2.try_into().unwrap();
        assert_eq!(tournament.play(&|_| {}).unwrap().standings.games(), games);
        println!("  {games} games: {}", peak_memory().as_deref().unwrap_or("known on Linux only"));
    }
}

fn main() {
    // `cargo test --all-targets` runs benchmarks too, without this flag and without optimization.
    if std::env::args().any(|arg| arg == "--bench") {
        memory();
        between_processes();
        between_levels();
        rating_a_thousand_players();
    }
}

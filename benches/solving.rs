//! Whole solves against the C programs in `baselines`, in turn and on the same cores.
//!
//! It needs `cc` and GNU `time`. A word on the command line keeps to the boards whose names hold it.
//! With `OTHER_BUILD` set to another `ponghauki`, that solves the same boards for comparison.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_ponghauki");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 101;
/// Between those bounds, rounds go on until they have taken this many seconds.
const SECONDS_PER_BOARD: f64 = 10.0;

/// Each board with its baseline. `teeko_rows` is the yardstick where the others cannot solve the
/// board, or need over a minute and 6 GB.
const BOARDS: [(&str, &str); 16] = [
    ("teeko", "teeko_rows"),
    ("ring-44-3", "teeko_rows"),
    ("bagh-chal-sliding", "teeko_rows"),
    ("teeko-cut", "teeko_rows"),
    ("path-44-3", "teeko_rows"),
    ("dense-64", "teeko_rows"),
    ("wheel-20-10", "plain_solver wheel 20 1 10"),
    ("grid-4x5-9", "plain_solver grid 4 5 9"),
    ("grid-4x5-9-cut", "plain_solver grid 4 5 9"),
    ("grid-5x5-12", "plain_solver grid 5 5 12"),
    ("grid-4x6-11", "plain_solver grid 4 6 11"),
    ("grid-5x5-11", "teeko_rows"),
    ("four-in-a-row", "teeko_rows"),
    ("six-mens-morris", "plain_morris 2 6 0"),
    ("nine-mens-morris-5v5", "plain_morris 3 5 1"),
    ("lau-kata-kati", "teeko_rows"),
];

fn compile(name: &str, folder: &Path) -> PathBuf {
    let (source, program) = (format!("{ROOT}/benches/baselines/{name}.c"), folder.join(name));
    let built =
        Command::new("cc").args(["-O3", "-march=native", &source, "-o"]).arg(&program).status();
    assert!(built.expect("a C compiler").success());
    program
}

/// Most points joined, no symmetry, unequal sides, and nearly every position decided.
fn dense(points: usize) -> Value {
    let name = |point: usize| format!("{}{}", char::from(b'a' + (point % 8) as u8), point / 8 + 1);
    let pairs = (0..points).flat_map(|b| (0..b).map(move |a| (a, b)));
    let edges = pairs
        .filter(|(a, b)| (7 * a + 3 * b * b + a * b) % 23 < 20)
        .map(|(a, b)| [name(a), name(b)]);
    json!({
        "points": (0..points).map(name).collect::<Vec<_>>(),
        "edges": edges.collect::<Vec<_>>(),
        "start": {"x": ["a1", "b1", "c1"], "o": ["a2"]},
        "goals": {"x": [["a3", "b3"], ["c3", "d3"], ["e3", "f3"]]},
    })
}

/// On 5 by 4 points, with ten stones each in hand and no edges.
fn four_in_a_row() -> Value {
    let points = (0..5).flat_map(|file| (0..4).map(move |rank| (file, rank)));
    let name = |(file, rank): (i32, i32)| {
        let is_on_board = (0..5).contains(&file) && (0..4).contains(&rank);
        is_on_board.then(|| format!("{}{}", char::from(b'a' + file as u8), rank + 1))
    };
    let lines = points.clone().flat_map(|(file, rank)| {
        let line = |(x, y): (i32, i32)| {
            (0..4).map(|step| name((file + step * x, rank + step * y))).collect::<Option<_>>()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].map(line)
    });
    let lines: Vec<Vec<String>> = lines.flatten().collect();
    json!({"points": points.map(name).collect::<Vec<_>>(), "edges": [], "hand": 10, "lines": lines, "blocked": "draws"})
}

fn board(name: &str) -> Value {
    let without_an_edge = |name| {
        let mut whole = board(name);
        whole["edges"].as_array_mut().unwrap().remove(0);
        whole
    };
    match (name, name.strip_suffix("-cut")) {
        ("dense-64", _) => dense(64),
        ("four-in-a-row", _) => four_in_a_row(),
        ("path-44-3", _) => without_an_edge("ring-44-3"),
        (_, Some(whole)) => without_an_edge(whole),
        _ => serde_json::from_slice(
            &fs::read(format!("{ROOT}/tests/data/boards/{name}.json")).unwrap(),
        )
        .unwrap(),
    }
}

/// The seconds and the peak megabytes of a whole process, if it succeeds.
fn measure(words: &[String]) -> Option<[f64; 2]> {
    let started = Instant::now();
    let output =
        Command::new("/usr/bin/time").args(["-f", "%M"]).args(words).output().expect("GNU time");
    let seconds = started.elapsed().as_secs_f64();
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    output.status.success().then_some([seconds, kibibytes * 1024.0 / 1e6])
}

fn median(runs: &[[f64; 2]], column: usize) -> f64 {
    let mut values: Vec<f64> = runs.iter().map(|run| run[column]).collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let wanted = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, baseline) in BOARDS.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        let path = folder.path().join(format!("{name}.json"));
        fs::write(&path, board(name).to_string()).unwrap();
        let solve = |binary: &str| {
            [binary, "solve", "--variant", path.to_str().unwrap()].map(String::from).to_vec()
        };
        let mut baseline: Vec<_> = baseline.split(' ').map(String::from).collect();
        let label = &baseline[0].clone()[..];
        baseline[0] = compile(label, folder.path()).display().to_string();
        let mut entrants = vec![("ponghauki", solve(BINARY)), (label, baseline)];
        entrants.extend(env::var("OTHER_BUILD").map(|other| ("other build", solve(&other))));

        let (started, mut runs) = (Instant::now(), vec![Vec::new(); entrants.len()]);
        for round in 0..MOST_ROUNDS {
            if round >= FEWEST_ROUNDS && started.elapsed().as_secs_f64() > SECONDS_PER_BOARD {
                break;
            }
            runs.iter_mut()
                .zip(&entrants)
                .for_each(|(runs, (_, words))| runs.extend(measure(words)));
            assert!(!runs[0].is_empty(), "{name} was not solved");
        }
        let own = median(&runs[0], 0);
        println!("{name}, median of {}", runs[0].len());
        for ((label, _), runs) in entrants.iter().zip(&runs) {
            if runs.is_empty() {
                println!("  {label:12} did not solve it");
                continue;
            }
            let (seconds, megabytes) = (median(runs, 0), median(runs, 1));
            println!(
                "  {label:12} {seconds:8.3} s {megabytes:6.0} MB   ponghauki takes {:.3} times as long",
                own / seconds
            );
        }
    }
}

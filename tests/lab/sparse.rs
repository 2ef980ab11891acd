//! Games that are solved only as far as play reaches.

use serde_json::{Value as Json, json};

use crate::support::{assert_refused, command, data, finish, json, text};

#[test]
fn konane_is_solved_checked_and_played_without_a_table() {
    let konane = data("boards/konane-5x5.json");
    let run = |args: &[&str]| json(&[args, &["--variant", &konane]].concat());
    let solved = run(&["solve", "--distinct"]);
    assert_eq!(solved["reachable"]["total"], 258_820);
    assert!(
        ["positions", "longest_win", "distinct", "materials"]
            .iter()
            .all(|key| solved[key].is_null())
    );
    assert_eq!(run(&["analyze"])["value"], solved["start"]["value"]);
    assert_eq!(run(&["check", "never-drawn"])["positions_checked"], 258_820);
    let (winner, level) =
        if solved["start"]["value"] == "win" { ("x_wins", "--x") } else { ("o_wins", "--o") };
    assert_eq!(run(&["odds", level, "perfect"])[winner], 1.0);
    assert!(
        text(&["atlas", "--variant", &konane]).contains("258,820 positions that play can reach")
    );
    assert_refused(&["export", "--variant", &konane], &["--reachable"]);
    assert_refused(
        &["check", "never-drawn", "--all", "--variant", &konane],
        &["only the positions"],
    );
}

/// Four stones on a path that is cut off from 16 other points: few positions in play, and a table
/// that a small budget cannot hold.
fn with_and_without_a_table(args: &[&str]) -> [Json; 2] {
    let points: Vec<_> = (0..24).map(|point| format!("p{point}x")).collect();
    let edges: Vec<_> = points[..8].windows(2).collect();
    let start = json!({"x": ["p0x", "p2x"], "o": ["p5x", "p7x"]});
    let rules = json!({"points": points, "edges": edges, "start": start, "banned_first_moves": ["p0x-p1x"], "repetitions": 2});
    let file = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    std::fs::write(&file, rules.to_string()).unwrap();
    ["4GiB", "100KB"].map(|memory| {
        let common = ["--json", "--memory", memory, "--variant", file.path().to_str().unwrap()];
        let run = finish(command(&[args, &common].concat()), "");
        serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
    })
}

#[test]
fn what_play_reaches_gives_the_answers_of_the_whole_table() {
    for statement in ["never-blocked", "max-moves=4", "max-win=3", "all-drawn"] {
        let essence = |it: Json| {
            (
                it["holds"].clone(),
                it["positions_checked"].clone(),
                it["counterexample"]["moves"].as_array().map(Vec::len),
            )
        };
        let [whole, sparse] = with_and_without_a_table(&["check", statement]).map(essence);
        assert_eq!(whole, sparse, "{statement}");
    }
    let [whole, sparse] =
        with_and_without_a_table(&["compare", "--join", "p7x-p8x", "--work", "0"]);
    assert!(whole["other"]["positions"].is_object() && sparse["other"]["positions"].is_null());
    for path in [
        "/changed/results",
        "/changed/distances",
        "/other/start",
        "/other/reachable",
        "/other/traps",
    ] {
        assert!(
            whole.pointer(path).is_some() && whole.pointer(path) == sparse.pointer(path),
            "{path}: {sparse}"
        );
    }
}

//! `solve`, `analyze`, `perft`, `variants` and `bench`, and what all commands share.

use std::process::Stdio;

use crate::support::{assert_refused, command, data, json, text};
use serde_json::json;

#[test]
fn analyze_values_each_move_as_its_player_sees_it() {
    let analysis = json(&["analyze", "--position", "XO/./XO x"]);
    let moves = json!([{"move": "a3b2", "value": "win", "plies": 1}, {"move": "a1b2", "value": "draw", "plies": null}]);
    assert_eq!(
        analysis,
        json!({"position": "xo.xo x 0", "value": "win", "plies": 1, "moves": moves})
    );
    let shown = text(&["analyze", "--position", "xo.xo x"]);
    assert!(
        shown.contains("x ----- o      a1 ---- c1") && shown.contains("a3b2  win in 1 ply"),
        "{shown}"
    );
}

#[test]
fn analysis_respects_the_ban() {
    let value = |position| {
        json(&["analyze", "--variant", "umul-gonu", "--position", position])["value"].clone()
    };
    assert_eq!([value("xo.xo x 0"), value("xo.xo x 4")], ["draw", "win"]);
}

#[test]
fn edges_that_cannot_be_drawn_are_listed() {
    let shown = text(&["analyze", "--join", "a3-c1", "--join", "a3-c3"]);
    assert!(shown.starts_with("x ----- x") && shown.contains("Also joined: a3-c1\n"), "{shown}");
}

#[test]
fn a_printed_variant_reads_back_with_its_edits() {
    let edits = [
        "--cut",
        "a1-c1",
        "--join",
        "C3-A3",
        "--misere",
        "--start",
        "xo.xo o",
        "--max-plies",
        "0",
        "--repetitions",
        "2",
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.json");
    std::fs::write(&path, text(&[&["variants"], &edits[..]].concat())).unwrap();
    let printed = json(&["variants", path.to_str().unwrap()]);
    assert_eq!(
        (&printed["start"]["turn"], &printed["repetitions"], printed.get("max_plies")),
        (&json!("o"), &json!(2), None)
    );
    let solve = ["solve", "--reachable"];
    assert_eq!(
        json(&[&solve[..], &["--variant", path.to_str().unwrap()]].concat()),
        json(&[&solve[..], &edits].concat())
    );
}

#[test]
fn variants_lists_every_built_in_game() {
    let listed = json(&["variants"]);
    assert_eq!(listed["variants"].as_array().unwrap().len(), 20);
    assert_eq!(listed["variants"][0]["aliases"], json!(["horseshoe", "sua-tok-tong"]));
    assert_eq!(text(&["variants"]).lines().count(), 20);
}

#[test]
fn rule_flags_work_on_either_side_of_the_command() {
    assert_eq!(json(&["--join", "a3-c3", "perft", "10"])["nodes"], 64);
    assert_refused(&["--join", "a3-c3", "perft", "10", "--join", "a3-c1"], &["--join", "one side"]);
}

#[test]
fn bad_flags_name_the_cause() {
    assert_refused(&["solve", "--join", "a3-z9"], &["--join", "z9"]);
    assert_refused(&["solve", "--join", "a3c3"], &["a3-c3"]);
    assert_refused(&["solve", "--cut", "a3-c3"], &["not joined"]);
    assert_refused(&["solve", "--cut", "a1-c1", "--join", "c1-a1"], &["both"]);
    assert_refused(&["--start", "xx.oo"], &["--start", "xx.oo x 0"]);
    assert_refused(&["--level", "brutal"], &["perfect"]);
    assert_refused(&["--level", "easy", "solve"], &["--level"]);
    assert_refused(&["analyze", "--position", "xxxoo x"], &["--position", "x must have 2"]);
    assert_refused(&["solve", "--threads", "0"], &["1 to 1024"]);
    assert_refused(&["solve", "--out", &data("missing/folder/table")], &["missing/folder/table"]);
    assert_refused(
        &["perft", "60", "--variant", &data("boards/grid-7x7-20.json")],
        &["smaller depth"],
    );
}

#[test]
fn a_board_over_the_budget_is_refused_with_its_size() {
    let (large, huge) = (data("boards/grid-5x5-11.json"), data("boards/grid-7x7-20.json"));
    assert_refused(
        &["solve", "--variant", &large, "--memory", "100MB"],
        &["3.24e9 positions", "MiB", "--memory"],
    );
    assert_refused(&["analyze", "--variant", &huge, "--memory", "1000PB"], &["5.66e20 positions"]);
}

#[test]
fn a_table_never_replaces_its_own_variant_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (path, rules) = (file.path().to_str().unwrap(), text(&["variants", "classic"]));
    std::fs::write(path, &rules).unwrap();
    assert_refused(&["solve", "--variant", path, "--out", path], &["would replace"]);
    assert_eq!(std::fs::read_to_string(path).unwrap(), rules);
}

#[test]
fn bench_counts_the_same_nodes_every_time() {
    let nodes = |depth| json(&["bench", "--depth", depth])["nodes"].as_u64().unwrap();
    assert!(nodes("5") == nodes("5") && nodes("5") > nodes("4"));
    assert!(text(&["bench", "--depth", "5"]).contains(&format!("\n{} nodes ", nodes("5"))));
}

fn command_names() -> Vec<String> {
    let help = text(&["--help"]);
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let (names, completions) = (command_names(), text(&["completions", "bash"]));
    assert!(names.len() > 5);
    for name in names {
        let help = text(&[&name, "--help"]);
        assert!(
            help.contains("Example") && help.contains(&format!("  ponghauki {name}")),
            "{help}"
        );
        assert!(completions.contains(&format!("ponghauki,{name})")), "{name}");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for line in [
        "solve",
        "solve --json",
        "analyze",
        "perft 3",
        "variants",
        "bench --depth 2",
        "completions zsh",
        "odds",
        "check never-blocked --join a3-c3",
        "compare --each-edge",
        "survey --points 5 --stones 2",
        "export",
        "atlas",
        "play",
        "match --engine level:random --engine level:easy --games 2",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let args: Vec<_> = line.split(' ').collect();
        let run = command(&args).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!(
            (run.status.code(), String::from_utf8_lossy(&run.stderr).as_ref()),
            (Some(0), ""),
            "{line}"
        );
    }
}

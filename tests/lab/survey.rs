//! Boards, graph6 and surveys.

use std::cmp::Reverse;
use std::fs;
use std::process::Command;

use ponghauki_formats::variant;
use ponghauki_lab::json::{CountsJson, ReachableJson};
use ponghauki_lab::{Board, Survey};
use ponghauki_rules::{Position, Side};
use ponghauki_solver::{Counts, Graph, PositionIndex, SolveOptions, Table, Value};
use serde_json::{Value as Json, json};

use crate::support::{assert_refused, command, finish, json, piped, text};

fn boards(args: &[&str], input: impl Into<Vec<u8>>) -> Vec<Json> {
    let output = piped(&[&["survey", "--json"], args].concat(), input);
    serde_json::from_str::<Json>(&output).unwrap()["boards"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_input_refused(stones: &str, input: impl Into<Vec<u8>>, parts: &[&str]) {
    let run = finish(command(&["survey", "--stones", stones]), input);
    assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{run:?}");
    assert!(parts.iter().all(|part| run.stderr.contains(part)), "{run:?}");
}

#[test]
fn the_connected_boards_have_their_known_counts() {
    let counts = (1..=8).map(|points| Board::all_connected(points).unwrap().len());
    assert_eq!(counts.collect::<Vec<_>>(), [1, 1, 2, 6, 21, 112, 853, 11_117]);
}

#[test]
fn graph6_is_read_and_written() {
    // The example in nauty's description of the format.
    let board: Board = "DQc".parse().unwrap();
    assert_eq!(board.edges().collect::<Vec<_>>(), [[0, 2], [1, 3], [0, 4], [3, 4]]);
    let largest = format!("~?@?{}", "~".repeat(336));
    assert_eq!(largest.parse::<Board>().unwrap().edges().count(), 64 * 63 / 2);
    for text in ["@", "DQc", &largest] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), text);
    }
}

#[test]
fn a_stream_gives_what_the_built_in_boards_give() {
    let built_in = boards(&["--points", "6", "--stones", "2", "--misere", "--traps"], "");
    let line = |board: &Json| format!("{}\n", board["graph6"].as_str().unwrap());
    let stream: String = built_in.iter().map(line).collect();
    let args = ["--stones", "2", "--misere", "--traps", "--threads", "3"];
    assert_eq!(boards(&args, stream.clone()), built_in);
    assert_ne!(boards(&["--stones", "2", "--traps"], stream), built_in);
}

#[test]
fn files_are_read_as_people_save_them() {
    let clean = boards(&["--stones", "2"], "D|o\nDQc\n");
    let untidy = "\u{feff}>>graph6<<D|o\r\n\r\n  DQc ";
    let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(boards(&["--stones", "2"], untidy), clean);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mes échiquiers.g6");
    fs::write(&path, utf16).unwrap();
    assert_eq!(boards(&["--stones", "2", path.to_str().unwrap()], ""), clean);
    assert_eq!((&clean[0]["edges"], &clean[0]["positions"]["draw"]), (&7.into(), &48.into()));
}

#[test]
fn boards_are_sorted_and_cut() {
    let figures = |more: &[&str], key: &str| -> Vec<Option<u64>> {
        let boards = boards(&[&["--points", "5", "--stones", "2"], more].concat(), "");
        boards.iter().map(|board| board[key].as_u64()).collect()
    };
    assert_eq!(figures(&["--sort", "traps", "--top", "2"], "traps"), [Some(12), Some(8)]);
    assert_eq!(figures(&["--sort", "draw,edges", "--top", "3"], "edges"), [10, 9, 8].map(Some));
    assert!(figures(&["--sort", "longest-win", "--reverse"], "longest_win").is_sorted());
    let shown = text(&["survey", "--points", "5", "--stones", "2", "--top", "1"]);
    assert!(shown.ends_with("21 boards with 2 stones a side: 3 all drawn, 9 with no draw.\n"));
}

#[test]
fn a_saved_board_is_a_fair_game() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let args = ["--points", "6", "--stones", "2", "--sort", "traps", "--top", "1", "--out", out];
    let found = boards(&args, "");
    let solved = json(&["solve", "--variant", &format!("{out}/1.json")]);
    assert_eq!(
        (&solved["positions"], &solved["start"]["value"]),
        (&found[0]["positions"], &"draw".into())
    );
    assert_refused(&[&["survey"], &args[..]].concat(), &["holds files already"]);
}

#[test]
fn one_command_finds_the_longest_win_among_games_with_draws() {
    let found = boards(
        &[
            "--points",
            "6-7",
            "--stones",
            "2-3",
            "--where",
            "draw > 0",
            "--sort",
            "longest-win,edges:asc",
        ],
        "",
    );
    let one_size = |(points, stones)| boards(&["--points", points, "--stones", stones], "");
    let mut all: Vec<_> =
        [("6", "2"), ("6", "3"), ("7", "2"), ("7", "3")].into_iter().flat_map(one_size).collect();
    all.retain(|board| board["positions"]["draw"] != 0);
    let key = |board: &Json| (Reverse(board["longest_win"].as_u64()), board["edges"].as_u64());
    assert!(found.is_sorted_by_key(key) && found.len() == all.len());
    assert!(all.iter().all(|board| found.contains(board)));
}

#[test]
fn a_condition_sees_every_figure() {
    let count =
        |condition| boards(&["--points", "3-5", "--stones", "2", "--where", condition], "").len();
    assert_eq!(count("win + loss + draw == total && stones == 2 && points > 3"), 6 + 21);
    assert_eq!(count("edges == 7 && traps == 8 && longest_win == 1 && draw / total == 0.8"), 1);
    assert_eq!(count("points == 5 && longest_win == 0"), 3);
    let shown = text(&["survey", "--points", "5", "--stones", "2", "--where", "edges > 10"]);
    assert!(shown.starts_with("21 boards") && shown.ends_with("holds for 0.\n"), "{shown}");
}

#[test]
fn every_switch_and_unequal_sides_solve_as_their_saved_games_do() {
    let switches = [
        "",
        "--may-pass",
        "--jump",
        "--capture --fewest o:2",
        "--blocked draws",
        "--blocked passes --misere",
        "--place",
        "--capture --chains must --must-capture any",
        "--flying 2",
        "--blocked wins",
    ];
    let mut counts = Vec::new();
    for switch in switches {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        let args = ["--stones", "1-2", "--o-stones", "3", "--traps", "--out", out].into_iter();
        let found = boards(&args.chain(switch.split_whitespace()).collect::<Vec<_>>(), "EhEG\n");
        for (number, board) in (1..).zip(&found) {
            let table = Table::solve(
                &variant::read(&folder.path().join(format!("{number}.json"))).unwrap(),
            )
            .unwrap();
            let (rules, index) = (table.variant(), PositionIndex::new(table.variant()).unwrap());
            let is_trap = |&it: &Position| {
                let moves = table.move_values(it).unwrap();
                table.entry(it).unwrap() == Value::Draw
                    && moves.iter().any(|it| it.1 != Value::Draw)
            };
            assert_eq!(Side::BOTH.map(|side| rules.stone_count(side)), [number, 3]);
            let mut play = Graph::new();
            let stones = if switch == "--place" { 0 } else { number + 3 };
            let is_root = |it: &Position| {
                it.occupied().len() == stones && (stones > 0 || *it == rules.start())
            };
            index.positions().filter(is_root).for_each(|root| _ = play.add(root));
            play.grow(rules, &SolveOptions::default()).unwrap();
            let in_play: Counts =
                play.states().iter().map(|&it| table.entry(it).unwrap()).collect();
            assert_eq!(board["positions"], json!(CountsJson::from(table.counts())), "{switch}");
            assert_eq!(board["reachable"], json!(ReachableJson::from(in_play)), "{switch}");
            assert_eq!(
                board["traps"],
                play.states().iter().copied().filter(is_trap).count(),
                "{switch}"
            );
            assert_eq!(board["start"].is_null(), switch != "--place");
        }
        counts.push(found[1]["positions"].clone());
    }
    assert!(counts[1..6].iter().all(|it| *it != counts[0]), "{counts:?}");
}

#[test]
fn a_saved_start_reaches_as_much_as_any_fair_one() {
    let options = SolveOptions::default();
    for board in Board::all_connected(6).unwrap().into_iter().step_by(3) {
        let findings = Survey::new(2..=2, None).solve([board.clone()], &options).unwrap();
        let game = Survey::new(2..=2, None).game_of(&findings[0], &options).unwrap();
        let (table, index) = (Table::solve(&game).unwrap(), PositionIndex::new(&game).unwrap());
        let merit = |start: Position| {
            let mut graph = Graph::new();
            graph.add(start);
            graph.grow(&game, &options).unwrap();
            (table.entry(start).unwrap().plies().unwrap_or(u32::MAX), graph.len())
        };
        assert_eq!(index.positions().map(merit).max(), Some(merit(game.start())), "{board}");
    }
}

#[test]
fn a_surveyed_board_is_shown_without_needless_crossings() {
    let shown = piped(&["survey", "--stones", "2", "--show"], "D|o\n");
    assert!(
        shown.contains("1. D|o, from ") && shown.contains("p4") && !shown.contains('X'),
        "{shown}"
    );
}

#[test]
fn a_bad_line_is_reported_by_its_number() {
    assert_input_refused("2", "DQc\n\nDQ\n", &["line 3", "5 points take 3 letters"]);
    assert_input_refused("2", "DQc\nD c\n", &["line 2", "' '"]);
    assert_input_refused("2", "DQd\n", &["line 1", "no edge"]);
    assert_input_refused("2", ":Fa@x^\n", &["line 1", "sparse6"]);
    assert_input_refused("2", "?\n", &["line 1", "0 points"]);
    assert_input_refused("2", "~?@@\n", &["line 1", "65 points"]);
    assert_input_refused("2", "~?\n", &["line 1", "too soon"]);
    assert_input_refused("2", b"DQc\n\xff\n".to_vec(), &["line 2", "UTF-8"]);
    assert_input_refused("2", "D".repeat(1 << 20), &["line 1", "longer than"]);
    assert_input_refused("2", "DQc\nBw\n", &["line 2", "do not fit on 3 points"]);
    assert_input_refused("20", format!("~?@?{}", "~".repeat(336)), &["line 1", "--memory"]);
}

#[test]
fn bad_flags_are_refused() {
    let refused = |more: &[&str], part| {
        assert_refused(&[&["survey", "--stones", "2"], more].concat(), &[part])
    };
    refused(&["--points", "10"], "geng");
    refused(&["--points", "3"], "fewer stones");
    refused(&["--points", "5", "--join", "a3-c3"], "leave out --join");
    refused(&["--points", "5", "--max-plies", "50"], "leave out --max-plies");
    refused(&["--points", "7", "--memory", "20KB"], "--memory");
    refused(&["--points", "7-6"], "such as 2-3");
    refused(&["--points", "4", "--o-stones", "3"], "2 and 3 stones do not fit");
    refused(&["--points", "5", "--sort", "trap"], "nearest known one is \"traps\"");
    refused(&["--points", "5", "--sort", "win:up"], "win:asc");
    refused(&["--points", "5", "--where", "draws > 0"], "longest_win");
    refused(&["--points", "5", "--where", "win / draw > 0"], "divides by 0");
    refused(&["--points", "5", "--where", "start == \"win\""], "--place");
    refused(&[], "no boards");
    refused(&["missing.g6"], "no such file");
}

#[test]
#[ignore = "needs nauty"]
fn the_built_in_boards_are_those_of_nauty() {
    let canonical = |graphs: Vec<u8>| {
        let mut labelg = Command::new("nauty-labelg");
        labelg.arg("-q");
        let mut lines: Vec<_> = finish(labelg, graphs).stdout.lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    for points in 1..=Board::MOST_GENERATED {
        let geng = Command::new("nauty-geng").args(["-cq", &points.to_string()]).output().unwrap();
        let ours: String =
            Board::all_connected(points).unwrap().iter().map(|it| format!("{it}\n")).collect();
        let theirs = canonical(geng.stdout);
        assert!(!theirs.is_empty() && canonical(ours.into()) == theirs, "{points} points");
    }
}

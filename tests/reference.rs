//! The binary against figures from independent solvers.

use crate::support::{data, json};
use serde_json::{Value, json};

#[test]
fn every_figure_of_the_sliding_and_placing_games_is_reproduced() {
    assert_reproduced("reference.json", 11);
}

#[test]
fn every_figure_with_passes_jumps_arrows_and_goals_is_reproduced() {
    assert_reproduced("reference-new-rules.json", 14);
}

#[test]
fn bagh_chal_has_its_known_perft() {
    let nodes = |depth| json(&["perft", depth, "--variant", "bagh-chal"])["nodes"].clone();
    assert_eq!(["1", "2", "3", "4", "5"].map(nodes), [21, 252, 5_052, 68_204, 1_304_788]);
}

#[test]
fn every_perft_with_mills_flights_and_chains_is_reproduced() {
    let reference = std::fs::read_to_string(data("reference-captures.json")).unwrap();
    let reference: serde_json::Map<String, Value> = serde_json::from_str(&reference).unwrap();
    let mut compared = 0;
    for (board, expected) in &reference {
        let file = data(&format!("boards/{board}.json"));
        for (depth, nodes) in (1..).zip(expected["perft"].as_array().into_iter().flatten()) {
            let counted = json(&["perft", &format!("{depth}"), "--variant", &file]);
            assert_eq!(counted["nodes"], *nodes, "{board}: perft {depth}");
            compared += 1;
        }
    }
    assert_eq!(compared, 42);
}

fn assert_reproduced(file: &str, entries: usize) {
    let reference = std::fs::read_to_string(data(file)).unwrap();
    let reference: serde_json::Map<String, Value> = serde_json::from_str(&reference).unwrap();
    assert_eq!(reference.len(), entries);
    for (rules, expected) in &reference {
        let flags: Vec<&str> = ["--variant"].into_iter().chain(rules.split(' ')).collect();
        let mut solved = json(&[&["solve"], &flags[..]].concat());
        solved["reachable"].as_object_mut().unwrap().remove("longest_win");
        for key in ["start", "positions", "reachable"] {
            assert_eq!(solved[key], expected[key], "{rules}: {key}");
        }
        for (depth, nodes) in expected["perft"].as_object().unwrap() {
            let counted = json(&[&["perft", depth], &flags[..]].concat());
            assert_eq!(counted["nodes"], *nodes, "{rules}: perft {depth}");
        }
    }
}

fn assert_solved(board: &str, [total, win, loss, draw]: [u64; 4], longest_win: u32) {
    let solved = json(&["solve", "--variant", &data(&format!("boards/{board}.json"))]);
    let expected = json!({"total": total, "win": win, "loss": loss, "draw": draw});
    assert_eq!((&solved["positions"], &solved["longest_win"]), (&expected, &json!(longest_win)));
}

#[test]
fn boards_of_millions_match_the_plain_solver() {
    assert_solved("grid-4x4-6", [3_363_360, 98_752, 24_668, 3_239_940], 19);
    assert_solved("wheel-20-10", [7_759_752, 4_460_300, 3_134_640, 164_812], 23);
    assert_solved("grid-4x5-9", [18_475_600, 6_096_412, 2_980_732, 9_398_456], 47);
    assert_solved("grid-5x5-12", [135_207_800, 79_133_434, 56_074_366, 0], 19);
}

#[test]
fn a_board_of_billions_matches_the_plain_solver() {
    assert_solved("grid-5x5-11", [3_244_987_200, 538_951_064, 223_887_600, 2_482_148_536], 103);
}

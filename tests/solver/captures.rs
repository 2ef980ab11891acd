//! Mills, flights and chains, against the figures of independent solvers.

use std::fs;

use ponghauki_rules::Side;
use ponghauki_solver::{Counts, SolveOptions, Table, TableError};
use serde_json::{Value as Json, json};

use super::tables::board;
use crate::support::data;

fn figures(counts: Counts) -> Json {
    let Counts { win, loss, draw, longest_win, .. } = counts;
    json!({"total": counts.total(), "win": win, "loss": loss, "draw": draw, "longest_win": longest_win})
}

/// Solves the board, and compares those of `keys` that the reference has for it.
fn assert_agrees(name: &str, keys: &[&str]) -> Table {
    let reference: Json =
        serde_json::from_slice(&fs::read(data("reference-captures.json")).unwrap()).unwrap();
    let table = Table::solve(&board(name)).unwrap();
    for &key in keys {
        let found = match key {
            "start" => {
                let start = table.value(table.variant().start()).unwrap();
                json!({"value": start.name(), "plies": start.plies()})
            }
            "reachable" => figures(table.reachable_counts(&SolveOptions::default()).unwrap()),
            _ => {
                let mut rows = table.materials().unwrap();
                rows.retain(|row| row.turn == Side::X && row.hands == [0, 0]);
                rows.sort_by_key(|row| row.placed);
                let row = |it: &ponghauki_solver::Material| {
                    let mut row = figures(it.counts);
                    [row["mover"], row["other"]] = it.placed.map(Json::from);
                    row
                };
                rows.iter().map(row).collect()
            }
        };
        assert_eq!(found, reference[name][key], "{name}: {key}");
    }
    table
}

#[test]
fn six_mens_morris_has_its_known_values() {
    assert_agrees("six-mens-morris", &["start", "placed", "reachable"]);
}

#[test]
fn flying_endgames_of_nine_mens_morris_have_their_known_values() {
    assert_agrees("nine-mens-morris-5v5", &["placed"]);
}

#[test]
fn chains_and_compulsory_captures_have_their_known_values() {
    assert_agrees("two-triangles", &["start", "reachable"]);
}

#[test]
fn a_game_of_too_many_arrangements_is_solved_as_far_as_play_reaches() {
    let table = assert_agrees("konane-5x5", &["start", "reachable"]);
    assert!(!table.has_all_arrangements() && table.materials().is_none());
    let unreached = table.variant().parse_position("xx......................o x").unwrap();
    assert!(matches!(table.value(unreached), Err(TableError::OnlyReached)));
}

//! Comparisons, losing shapes and the rule that avoids them.

use std::collections::BTreeSet;

use ponghauki_lab::strategies::{variants, variants_with_edit};
use ponghauki_lab::{
    Changes, Comparison, LosingShapes, OddsOptions, PositionGraph, Reached, SafetyRule, Scope,
};
use ponghauki_rules::{Side, Variant};
use ponghauki_solver::{Graph, Level, SolveOptions, Table, Value};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{assert_refused, data, json, seeded, text};

fn changes(before: &Variant, after: &Variant) -> Option<Changes> {
    let no_odds = OddsOptions { work: 0, ..Default::default() };
    let comparison =
        Comparison::new(before, None, [Level::Random; 2], usize::MAX, &no_odds).unwrap();
    comparison.with(after, None, &SolveOptions::default()).unwrap().changes
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_shapes_share_out_the_lost_positions(variant in variants()) {
        let (table, options) = (Table::solve(&variant)?, SolveOptions::default());
        let losing = LosingShapes::new(&table, &Reached::new(&table, &options)?, usize::MAX, &options)?;
        let mut members = BTreeSet::new();
        for shape in &losing.shapes {
            for &position in &shape.positions {
                prop_assert_eq!(table.entry(position)?, Value::Loss(shape.plies));
                prop_assert!(members.insert(position));
            }
        }
        prop_assert_eq!(members.len() as u64, table.reachable_counts(&options)?.loss);
        prop_assert_eq!(losing.shapes.len() as u64, losing.count);
    }

    #[test]
    fn the_changes_are_those_of_the_positions_in_play((variant, edit) in variants_with_edit()) {
        let both = [variant.clone(), edit.apply(&variant)?];
        let (tables, mut expected) = (both.each_ref().map(|it| Table::solve(it).unwrap()), BTreeSet::new());
        for rules in &both {
            for &position in Graph::of(rules, &SolveOptions::default())?.states() {
                let hands = Side::BOTH.map(|side| rules.hand(position, side));
                let stones = Side::BOTH.map(|side| position.stones(side));
                let twins = both.each_ref().map(|it| it.position_with_hands(stones, hands, position.turn()));
                if let [Ok(before), Ok(after)] = twins && tables[0].entry(before)? != tables[1].entry(after)? {
                    expected.insert(before);
                }
            }
        }
        let changes = changes(&both[0], &both[1]).unwrap_or_default();
        prop_assert_eq!(changes.listed.iter().map(|it| it.position).collect::<BTreeSet<_>>(), expected);
        prop_assert_eq!(changes.listed.len() as u64, changes.results + changes.distances);
    }

    #[test]
    fn a_rule_that_is_found_is_exact(variant in variants()) {
        let table = Table::solve(&variant)?;
        let graph = PositionGraph::new(&table, Scope::All, &SolveOptions::default())?;
        let Some(rule) = SafetyRule::find(&graph) else { return Ok(()) };
        for node in graph.nodes().iter().filter(|node| node.value == Value::Draw) {
            for link in &node.links {
                let broken = rule.broken_in(node.position.after(link.played));
                prop_assert_eq!(broken.is_some(), link.value != Value::Draw, "{}", rule);
            }
        }
    }
}

#[test]
fn points_are_matched_by_name() {
    let (classic, mut draft) = (Variant::classic(), Variant::classic().to_draft());
    draft.points.rotate_left(1);
    assert_eq!(changes(&classic, &draft.build().unwrap()), Some(Changes::default()));
    assert_eq!(changes(&classic, &classic.with_start("x..oo x").unwrap()), None);
}

#[test]
fn an_edit_is_set_against_its_base() {
    let both = json(&["compare", "--join", "a3-c3"]);
    assert_eq!(both["base"]["positions"], json!({"total": 60, "win": 8, "loss": 4, "draw": 48}));
    assert_eq!(both["other"]["positions"]["draw"], 60);
    assert_eq!(["base", "other"].map(|side| &both[side]["losing_shapes"]["count"]), [1, 0]);
    assert_eq!(both["other"]["odds"]["draws"], 1.0);
    assert_eq!(both["changed"]["listed"].as_array().unwrap().len(), 12);
    let shown = text(&["compare", "--join", "a3-c3", "--top", "5"]);
    assert!(shown.contains("changes in 12 positions") && shown.contains("and 7 more"), "{shown}");
}

#[test]
fn the_figures_cover_what_play_can_reach() {
    let captures = json(&["compare", "--join", "a3-c3", "--capture"])["other"].take();
    assert_eq!(["total", "win", "loss"].map(|key| &captures["reachable"][key]), [236, 16, 16]);
    assert!(captures["losing_shapes"]["count"] != 0 && captures["longest_win"].is_u64());
    let cut = json(&["compare", "--cut", "a1-c1"])["other"].take();
    assert_eq!(["total", "draw"].map(|key| &cut["reachable"][key]), [20, 20]);
    assert!(cut["losing_shapes"]["count"] == 0 && cut["longest_win"].is_null());
    let kaooa = json(&["compare", "--variant", "kaooa", "--fewest", "x:1", "--work", "0"]);
    assert_eq!(kaooa["changed"]["results"], 4610);
    let hunt =
        json(&["compare", "--variant", "hare-and-hounds", "--max-plies", "10", "--work", "0"]);
    assert_eq!(["start", "endless_start"].map(|key| &hunt["other"][key]["value"]), ["draw", "win"]);
}

#[test]
fn two_games_are_set_against_each_other() {
    let both = json(&["compare", "diagonal", "classic", "--x", "trapper"]);
    assert_eq!(
        (&both["base"]["odds"]["x_wins"], &both["changed"]["results"]),
        (&json!(0.84375), &json!(0))
    );
    assert_eq!(both, json(&["compare", "classic", "--variant", "diagonal", "--x", "trapper"]));
    let unlike = text(&["compare", "shisima", "--work", "10"]);
    assert!(
        unlike.contains("no position can be compared") && unlike.contains("more --work"),
        "{unlike}"
    );
}

#[test]
fn each_edge_finds_the_one_edit_that_draws_everything() {
    let all = json(&["compare", "--each-edge"]);
    let edits = all["edits"].as_array().unwrap();
    let all_drawn = edits.iter().filter(|edit| edit["positions"]["draw"] == 60);
    assert_eq!(all_drawn.map(|edit| &edit["edit"]).collect::<Vec<_>>(), ["--join a3-c3"]);
    assert_eq!(edits.len(), 6);
    assert_eq!(text(&["compare", "--each-edge"]).matches("\n--").count(), 6);
}

#[test]
fn bad_input_is_refused() {
    assert_refused(&["compare"], &["nothing to compare", "--join"]);
    assert_refused(&["compare", "achi", "classic", "--variant", "shisima"], &["more than two"]);
    assert_refused(&["compare", "clasic"], &["classic"]);
    assert_refused(&["compare", "--misere", "--sort", "traps"], &["--each-edge"]);
    assert_refused(&["compare", "--each-edge", "--sort", "edges"], &["--sort", "no key"]);
    assert_refused(&["compare", "--each-edge", "--where", "start == 1"], &["--where", "column 10"]);
}

#[test]
fn a_board_too_large_for_a_table_still_has_its_odds() {
    let huge = data("boards/grid-7x7-20.json");
    let args = [
        "compare",
        "--variant",
        &huge,
        "--max-plies",
        "20",
        "--games",
        "100",
        "--work",
        "50000",
        "--memory",
        "10MB",
    ];
    let other = json(&args)["other"].take();
    assert!(
        other["start"].is_null() && other["reachable"].is_null() && other["unsolved"].is_string()
    );
    assert_eq!(other["odds"]["sample"]["games"], 100);
    assert!(text(&args).contains("Only the odds can be had"));
    assert_refused(
        &[&args[..], &["--each-guard", "--sort", "traps"]].concat(),
        &["traps is not known"],
    );
}

#[test]
fn a_table_file_serves_the_rules_that_it_fits() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("misere.table").display().to_string();
    text(&["solve", "--variant", "achi", "--misere", "--out", &file]);
    let args = [
        "compare",
        "--variant",
        "achi",
        "--misere",
        "--work",
        "0",
        "--memory",
        "1KB",
        "--table",
        &file,
    ];
    let both = json(&args);
    assert!(both["base"]["start"].is_null() && both["other"]["start"].is_object(), "{both}");
    assert_refused(&["compare", "--misere", "--table", &file], &["other rules"]);
}

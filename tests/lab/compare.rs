//! Comparisons, losing shapes and the rule that avoids them.

use ponghauki_lab::strategies::all_rules::{variants, variants_with_edit};
use ponghauki_lab::{Changes, LosingShapes, PositionGraph, SafetyRule, Scope};
use ponghauki_rules::Variant;
use ponghauki_solver::{SolveOptions, Table, Value};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{assert_refused, data, json, seeded, text};

fn changes(before: &Variant, after: &Variant) -> Option<Changes> {
    let [before, after] = [before, after].map(|rules| Table::solve(rules).unwrap());
    Changes::between(&before, &after, usize::MAX, &SolveOptions::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_shapes_share_out_the_lost_positions(variant in variants()) {
        let table = Table::solve(&variant)?;
        let losing = LosingShapes::new(&table, usize::MAX, &SolveOptions::default())?;
        let mut members = std::collections::BTreeSet::new();
        for shape in &losing.shapes {
            for &position in &shape.positions {
                prop_assert_eq!(table.entry(position)?, Value::Loss(shape.plies));
                prop_assert!(members.insert(position));
            }
        }
        prop_assert_eq!(members.len() as u64, table.counts().loss);
        prop_assert_eq!(losing.shapes.len() as u64, losing.count);
    }

    #[test]
    fn the_changes_account_for_the_counts((variant, edit) in variants_with_edit()) {
        let edited = edit.apply(&variant)?;
        let changes = changes(&variant, &edited).unwrap();
        let is_draw = |value| i64::from(value == Value::Draw);
        let gains = changes.listed.iter().map(|it| is_draw(it.after) - is_draw(it.before));
        let draws = |rules| Table::solve(rules).unwrap().counts().draw as i64;
        prop_assert_eq!(draws(&variant) + gains.sum::<i64>(), draws(&edited));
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
    assert_eq!(edits.len(), 10);
    assert_eq!(text(&["compare", "--each-edge"]).matches("\n--").count(), 10);
}

#[test]
fn bad_input_is_refused() {
    assert_refused(&["compare"], &["nothing to compare", "--join"]);
    assert_refused(&["compare", "achi", "classic", "--variant", "shisima"], &["more than two"]);
    assert_refused(&["compare", "clasic"], &["classic"]);
    let huge = data("boards/grid-7x7-20.json");
    assert_refused(&["compare", "--each-edge", "--variant", &huge], &["--memory"]);
}

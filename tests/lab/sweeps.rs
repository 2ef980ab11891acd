//! Many edits at once.

use std::collections::BTreeSet;

use ponghauki_lab::strategies::variants;
use ponghauki_lab::{Check, CheckOptions, Edit, Property, Statement, Sweep};
use proptest::prelude::*;
use serde_json::Value as Json;

use crate::support::{assert_refused, command, data, finish, json, seeded, text};

fn check(args: &[&str]) -> (Option<i32>, Vec<Json>) {
    let run = finish(command(&[&["check", "--json"], args].concat()), "");
    let all: Json = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(all["holds"], run.status == Some(0));
    (run.status, all["edits"].as_array().unwrap().clone())
}

fn names(edits: &[Json]) -> Vec<&str> {
    edits.iter().map(|entry| entry["edit"].as_str().unwrap()).collect()
}

fn with_alike(edits: &[Json]) -> usize {
    edits.iter().map(|entry| 1 + entry["alike"].as_array().unwrap().len()).sum()
}

#[test]
fn each_edge_lists_mirror_images_once() {
    let (status, edits) = check(&["never-blocked", "--each-edge"]);
    assert_eq!((status, edits.len(), with_alike(&edits)), (Some(1), 6, 10));
    let holding: Vec<_> = edits.iter().filter(|it| it["holds"] == true).cloned().collect();
    assert_eq!(names(&holding), ["--join a3-c3", "--cut a1-c1"]);
    assert!(
        edits.iter().all(|it| it["counterexample"]["moves"].is_array() == (it["holds"] == false))
    );
    assert_eq!(check(&["max-moves=4", "--each-edge"]).0, Some(0));
}

#[test]
fn a_start_or_a_named_point_breaks_the_symmetry() {
    assert_eq!(check(&["never-blocked", "--each-edge", "--variant", "diagonal"]).1.len(), 10);
    assert_eq!(check(&["--that", r#"at("a3") != ".""#, "--each-edge"]).1.len(), 10);
    assert_eq!(check(&["--that", r#"at("b2") != ".""#, "--each-edge"]).1.len(), 6);
}

#[test]
fn each_start_covers_the_distinct_positions() {
    // Of the 16 positions up to symmetry and colour, one is over, and two of the others are won.
    let (_, edits) = check(&["start-drawn", "--each-start"]);
    assert_eq!((edits.len(), with_alike(&edits)), (15, 56));
    assert_eq!(edits.iter().filter(|it| it["holds"] == false).count(), 2);
    assert_eq!(check(&["--that", r#"turn != "x""#, "--each-start"]).1.len(), 30);
}

#[test]
fn each_switch_goes_two_deep() {
    let (_, edits) = check(&["never-blocked", "--each-switch", "--depth", "2"]);
    assert_eq!(
        names(&edits)[..6],
        ["--may-pass", "--jump", "--capture", "--misere", "--place", "--may-pass --jump"]
    );
    assert_eq!((edits.len(), &edits[0]["holds"]), (5 + 9, &true.into()));

    let all = json(&[
        "compare",
        "--each-switch",
        "--each-edge",
        "--depth",
        "2",
        "--work",
        "1000",
        "--top",
        "0",
    ]);
    let edits = all["edits"].as_array().unwrap();
    assert_eq!(with_alike(edits), 15 + 15 * 14 / 2 - 1);
    let pair = edits.iter().find(|it| it["edit"] == "--cut a3-b2 --misere").unwrap();
    assert_eq!(pair["positions"], json(&["solve", "--cut", "a3-b2", "--misere"])["positions"]);
    assert!(text(&["compare", "--each-start"]).contains("\n--start 'ooxx. x 0' (+3)"));
}

#[test]
fn a_sweep_that_is_too_large_is_refused() {
    let huge = data("boards/grid-7x7-20.json");
    assert_refused(
        &["check", "never-blocked", "--each-start", "--variant", &huge],
        &["--each-start"],
    );
    assert_refused(&["check", "never-blocked", "--depth", "2"], &["--each-edge"]);
    assert_refused(&["compare", "--each-edge", "--depth", "3"], &["--depth"]);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_that_are_alike_give_the_same_result(variant in variants().prop_filter("small", |it| it.points().len() <= 5)) {
        let (statement, options) = (Statement::Named(Property::AllDrawn), CheckOptions::default());
        let sweep = Sweep::default().edges(true).starts(true).switches(true).pairs(variant.points().len() <= 4);
        let variant = variant.endless();
        let essence = |check: Check| check.counterexample.map_or(Err(check.positions), |it| Ok(it.position.plies()));
        let mut listed = BTreeSet::new();
        for (trial, check) in Check::sweep(&statement, &variant, sweep, &options)? {
            prop_assert!(listed.insert(trial.to_string()));
            for edits in &trial.alike {
                let twin = Check::prove(&statement, &Edit::apply_all(edits, &variant)?, None, &options)?;
                prop_assert_eq!(essence(twin), essence(check.clone()), "{} and {:?}", trial, edits);
            }
        }
    }
}

//! Many edits at once.

use std::collections::BTreeSet;

use ponghauki_lab::strategies::variants;
use ponghauki_lab::{Check, CheckOptions, EditKind, Property, Statement, Sweep};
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
    // Two ways to chain and two to compel a capture count only beside --capture.
    assert_eq!((edits.len(), &edits[0]["holds"]), (5 + 9 + 4, &true.into()));
    assert!(names(&edits).contains(&"--capture --chains must"));

    let all = json(&["compare", "--each-switch", "--each-edge", "--depth", "2", "--work", "1000"]);
    let edits = all["edits"].as_array().unwrap();
    assert_eq!(with_alike(edits), 15 + 15 * 14 / 2 - 1 + 4);
    let pair = edits.iter().find(|it| it["edit"] == "--cut a3-b2 --misere").unwrap();
    assert_eq!(pair["positions"], json(&["solve", "--cut", "a3-b2", "--misere"])["positions"]);
    assert!(text(&["compare", "--each-start"]).contains("\n--start 'ooxx. x 0' (+3)"));
}

#[test]
fn a_sweep_that_is_too_large_is_refused() {
    let huge = data("boards/grid-7x7-20.json");
    assert_refused(
        &["check", "never-blocked", "--each-start", "--variant", &huge],
        &["--each-start", "5.66e20 combinations"],
    );
    assert_refused(&["check", "never-blocked", "--depth", "2"], &["--each-edge"]);
    assert_refused(&["compare", "--each-edge", "--depth", "4"], &["--depth"]);
    assert_refused(
        &["compare", "--each-arrow", "--depth", "3", "--variant", "kaooa"],
        &["3,280,725 combinations"],
    );
}

#[test]
fn arrows_guards_and_goals_are_each_tried() {
    // Three pairs of points have no edge; five points; fifteen sets of points for either side.
    for (kind, count) in [("--each-arrow", 3 * 2 * 3), ("--each-guard", 5), ("--each-goal", 15 * 2)]
    {
        assert_eq!(with_alike(&check(&["start-drawn", kind]).1), count, "{kind}");
    }
    let lifted = check(&["start-drawn", "--each-guard", "--variant", "mu-torere"]).1;
    assert!(names(&lifted).contains(&"--unguard b2"));
    let (_, deeper) = check(&["start-drawn", "--each-edge", "--each-arrow", "--depth", "2"]);
    assert!(names(&deeper).contains(&"--cut a1-c1 --arrow a1-c1"));
    assert!(!names(&deeper).contains(&"--arrow x:a3-c3 --arrow o:a3-c3"), "that is --arrow a3-c3");
}

#[test]
fn one_command_finds_a_drawn_game_with_room_for_error() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let sweep = ["compare", "--each-edge", "--each-switch", "--depth", "3", "--work", "100000"];
    let question = [
        "--where",
        "start == \"draw\"",
        "--sort",
        "losing-openings,longest-win",
        "--top",
        "2",
        "--out",
        out,
    ];
    let found = json(&[&sweep[..], &question].concat());
    let best = &found["edits"][0];
    assert_eq!(best["edit"], "--cut a3-a1 --capture --place");
    assert_eq!(["openings", "losing_openings", "longest_win"].map(|key| &best[key]), [5, 3, 15]);
    let saved = json(&["solve", "--variant", &format!("{out}/1.json")]);
    assert_eq!((&saved["start"], &saved["reachable"]), (&best["start"], &best["reachable"]));
    assert_eq!(std::fs::read_dir(out).unwrap().count(), 2);
}

#[test]
fn a_selection_sees_the_figures_that_are_listed() {
    let sweep = ["compare", "--each-edge", "--each-switch", "--each-goal"];
    let all = json(&sweep)["edits"].take();
    let paths = [
        ("reachable", "/reachable/total"),
        ("win", "/reachable/win"),
        ("loss", "/reachable/loss"),
        ("draw", "/reachable/draw"),
        ("longest_win", "/longest_win"),
        ("traps", "/traps"),
        ("openings", "/openings"),
        ("losing_openings", "/losing_openings"),
        ("x_wins", "/odds/x_wins"),
        ("o_wins", "/odds/o_wins"),
        ("draws", "/odds/draws"),
    ];
    for (name, path) in paths {
        let figure = |edit: &Json| edit.pointer(path).unwrap().as_f64().unwrap_or(0.0);
        let mut expected: Vec<_> =
            all.as_array().unwrap().iter().filter(|it| figure(it) > 0.3).cloned().collect();
        expected.sort_by(|a, b| figure(b).total_cmp(&figure(a)));
        let found =
            json(&[&sweep[..], &["--where", &format!("{name} > 0.3"), "--sort", name]].concat());
        assert_eq!(names(found["edits"].as_array().unwrap()), names(&expected), "{name}");
        assert!(found["matching"] == expected.len() && !expected.is_empty(), "{name}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_that_are_alike_give_the_same_result(variant in variants().prop_filter("small", |it| it.points().len() <= 5)) {
        let (statement, options) = (Statement::Named(Property::AllDrawn), CheckOptions::default());
        let kinds = [EditKind::Edge, EditKind::Arrow, EditKind::Guard, EditKind::Goal, EditKind::Switch, EditKind::Start];
        let sweep = Sweep::new(kinds, if variant.points().len() <= 3 { 2 } else { 1 });
        let variant = variant.endless();
        let essence = |check: Check| check.counterexample.map_or(Err(check.positions), |it| Ok(it.position.plies()));
        let mut listed = BTreeSet::new();
        for (first, check) in Check::sweep(&statement, &variant, &sweep, &options)? {
            prop_assert!(listed.insert(first.to_string()));
            for edits in &first.alike {
                let twin = Check::prove(&statement, &edits.apply(&variant), None, &options)?;
                prop_assert_eq!(essence(twin), essence(check.clone()), "{} and {:?}", first, edits);
            }
        }
    }
}

//! The position graph and its exports.

use std::fs;
use std::process::Command;

use ponghauki_formats::variant;
use ponghauki_lab::strategies::all_rules::variants;
use ponghauki_lab::{PositionGraph, Scope};
use ponghauki_rules::{Edit, Variant};
use ponghauki_solver::{SolveOptions, Table};
use proptest::prelude::*;
use serde_json::Value as Json;

use crate::support::{assert_refused, data, finish, json, seeded, text};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_graph_is_the_game(variant in variants()) {
        let (table, options) = (Table::solve(&variant)?, SolveOptions::default());
        let reachable = PositionGraph::new(&table, Scope::Reachable, &options)?;
        prop_assert_eq!(reachable.nodes().len() as u64, table.reachable_counts(&options)?.total());

        let all = PositionGraph::new(&table, Scope::All, &options)?;
        prop_assert!(all.nodes()[all.start()].position.repeats(variant.start()));
        for node in all.nodes() {
            prop_assert_eq!(node.links.len(), variant.moves(node.position.with_plies(1)).count());
            prop_assert!(node.links.first().is_none_or(|best| best.value == node.value));
            for link in &node.links {
                let target = &all.nodes()[link.target];
                prop_assert!(target.position.repeats(node.position.after(link.played)));
                prop_assert_eq!(link.value, target.value.of_move());
            }
        }
    }
}

fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().map(|line| line.trim_end_matches(',')).collect();
    lines.sort_unstable();
    lines
}

#[test]
fn the_released_forms_still_hold() {
    for format in ["csv", "json"] {
        let released = fs::read_to_string(data(&format!("released/export-1.{format}"))).unwrap();
        let now = text(&["export", "--variant", "umul-gonu", "--format", format]);
        assert_eq!(sorted_lines(&now), sorted_lines(&released));
    }
}

#[test]
fn the_json_agrees_with_analyze_and_carries_the_rules() {
    let all = json(&["export", "--variant", "do-guti", "--reachable"]);
    let rules = variant::parse(&all["rules"].to_string(), "").unwrap();
    assert_eq!(Some(rules), Variant::built_in("do-guti"));
    let rows = all["positions"].as_array().unwrap();
    assert_eq!(
        json(&["solve", "--variant", "do-guti", "--reachable"])["reachable"]["total"],
        rows.len()
    );
    for row in rows.iter().step_by(15) {
        let position = row["position"].as_str().unwrap();
        let analysis = json(&["analyze", "--variant", "do-guti", "--position", position]);
        let essence = |it: &Json| ["value", "plies", "moves"].map(|key| it[key].clone());
        assert_eq!(essence(row), essence(&analysis));
    }
}

#[test]
fn the_dot_has_every_position_and_marks_the_special_moves() {
    let dot = text(&["export", "--variant", "umul-gonu"]);
    assert_eq!((dot.matches("fillcolor").count(), dot.matches("peripheries").count()), (60, 1));
    assert!(dot.contains("\"xo.xo x\" -> \".oxxo o\" [label=\"a3b2\", style=dashed];"), "{dot}");
    assert!(dot.contains("\"oxox. x\" -> \"oxo.x o\" [label=\"a1c1\", color="), "{dot}");
}

#[test]
fn hands_and_passes_read_back_from_an_export() {
    let rules = ["--capture", "--place", "--may-pass"];
    let variant =
        Edit::apply_all(&[Edit::Capture, Edit::Place, Edit::MayPass], &Variant::classic()).unwrap();
    let all = json(&[&["export"], &rules[..]].concat());
    let csv = text(&[&["export", "--format", "csv"], &rules[..]].concat());
    let (rows, table) = (all["positions"].as_array().unwrap(), Table::solve(&variant).unwrap());
    assert_eq!(csv.lines().count(), rows.len() + 1);
    for (row, line) in rows.iter().zip(csv.lines().skip(1)) {
        let position = variant.parse_position(row["position"].as_str().unwrap()).unwrap();
        let value = table.entry(position).unwrap().name();
        assert!(
            row["value"] == value && line.starts_with(&format!("{},{value},", row["position"])),
            "{line}"
        );
    }
    assert!(csv.contains("pass"));
}

#[test]
fn the_svg_draws_every_position_of_a_small_game() {
    let svg = text(&["export", "--format", "svg", "--reachable"]);
    assert!(svg.contains("<svg") && svg.matches("<g><title>").count() == 56, "{svg}");
    for game in ["achi", "teeko"] {
        assert_refused(&["export", "--format", "svg", "--variant", game], &["--format dot"]);
    }
}

#[test]
fn a_file_is_written_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (csv, rules) = (path("é t.CSV"), path("rules.json"));
    assert_eq!(text(&["export", "--out", &csv]), "");
    assert_refused(
        &["export", "--out", &csv, "--format", "dot", "--memory", "10KB", "--force"],
        &["--memory"],
    );
    assert_eq!(fs::read_to_string(&csv).unwrap(), text(&["export", "--format", "csv"]));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    fs::write(&rules, variant::to_file(&Variant::classic())).unwrap();
    assert_refused(&["export", "--variant", &rules, "--out", &rules], &["would replace"]);
    assert_refused(&["export", "--out", &path("table.xlsx")], &["--format"]);
    assert_refused(&["export", "--out", &path("no/table.csv")], &["table.csv", "folder"]);
    assert_refused(&["export", "--format", "csv", "--json"], &["keep one"]);
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_the_graph_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.json");
    fs::write(&path, variant::to_file(&Variant::classic().with_name("\" { a -> b }\n\\"))).unwrap();
    let mut neato = Command::new("neato");
    neato.arg("-Tplain");
    let drawn = finish(neato, text(&["export", "--variant", path.to_str().unwrap()]));
    assert_eq!((drawn.status, drawn.stdout.matches("\nnode ").count()), (Some(0), 60), "{drawn:?}");
}

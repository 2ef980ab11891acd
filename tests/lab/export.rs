//! The position graph and its exports.

use std::fs;
use std::process::Command;

use ponghauki_formats::variant;
use ponghauki_lab::strategies::variants;
use ponghauki_lab::{PositionGraph, Reached, Scope};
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
        let on_ply_0 = reachable.nodes().iter().filter(|node| node.position.plies() == 0);
        prop_assert_eq!(on_ply_0.count() as u64, table.reachable_counts(&options)?.total());

        let all = PositionGraph::new(&table, Scope::All, &options)?;
        prop_assert!(all.nodes()[0].position.repeats(variant.start()));
        for node in all.nodes() {
            prop_assert_eq!(node.links.len(), variant.moves(node.position).count());
            prop_assert!(node.links.first().is_none_or(|best| best.value == node.value));
            for link in &node.links {
                let target = &all.nodes()[link.target];
                prop_assert!(target.position.repeats(node.position.after(link.played)));
                prop_assert_eq!(link.value, target.value.of_move());
            }
        }

        let folded = reachable.up_to_symmetry(&options)?;
        if variant.banned_first_moves().is_empty() {
            prop_assert_eq!(folded.nodes().len() as u64, Reached::new(&table, &options)?.distinct(&options)?);
        }
        for node in folded.nodes() {
            prop_assert!(node.links.first().is_none_or(|best| best.value == node.value));
            prop_assert!(node.links.iter().all(|it| it.value == folded.nodes()[it.target].value.of_move()));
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
        // The row that had the start's banned move now stands for a later turn.
        let released =
            released.replace("xo.xo x,", "xo.xo x 2,").replace("xo.xo x\"", "xo.xo x 2\"");
        let mut now = sorted_lines(&now);
        now.retain(|line| !line.contains("xo.xo x,") && !line.contains("xo.xo x\""));
        assert_eq!(now, sorted_lines(&released));
    }
}

#[test]
fn the_start_lacks_its_banned_move_and_a_return_to_it_has_it() {
    let csv = text(&["export", "--variant", "umul-gonu", "--format", "csv"]);
    assert!(
        csv.contains("\nxo.xo x,draw,,true,a1b2\n")
            && csv.contains("\nxo.xo x 2,win,1,true,a3b2\n"),
        "{csv}"
    );
    let capped = json(&["export", "--variant", "hare-and-hounds", "--max-plies", "10"]);
    assert_eq!(capped["start"]["value"], "draw");
}

#[test]
fn every_form_can_be_had_up_to_symmetry() {
    let export = |more: &[&str]| {
        text(&[&["export", "--variant", "mu-torere", "--reachable"], more].concat())
    };
    assert_eq!(export(&["--format", "svg"]).matches("<g><title>").count(), 86);
    assert_eq!(export(&["--distinct"]).matches("fillcolor").count(), 86);
    assert_eq!(export(&["--distinct", "--format", "csv"]).lines().count(), 1 + 86);
    let all = text(&["export", "--distinct", "--format", "csv"]);
    assert_eq!([",true,", ",false,"].map(|it| all.matches(it).count()), [30, 2]);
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
    assert_eq!((dot.matches("fillcolor").count(), dot.matches("peripheries").count()), (61, 1));
    assert!(
        dot.contains("\"xo.xo x 2\" -> \".oxxo") && !dot.contains("\"xo.xo x\" -> \".oxxo"),
        "{dot}"
    );
    assert!(dot.contains("\"oxox. x\" -> \"oxo.x o\" [label=\"a1c1\", color="), "{dot}");
}

#[test]
fn hands_and_passes_read_back_from_an_export() {
    let rules = ["--capture", "--place", "--may-pass"];
    let variant = Edit::apply_all(
        &[Edit::Capture, Edit::Place, Edit::parse("may-pass", "").unwrap()],
        &Variant::classic(),
    )
    .unwrap();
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

//! `draw`, and the position graph as SVG.

use std::fs;

use ponghauki_lab::{PositionGraph, Scope};
use ponghauki_render::{Figure, graph_svg};
use ponghauki_rules::{BuiltIn, Variant};
use ponghauki_solver::{SolveOptions, Table};
use roxmltree::Document;

use crate::support::{self, assert_refused};

/// All that a reader sees in words. The file must be well-formed, and refer to nothing.
fn words(svg: &str) -> Vec<String> {
    assert!(
        !["NaN", "inf", "href", "<style", "<script"].iter().any(|it| svg.contains(it)),
        "{svg}"
    );
    let document = Document::parse(svg).unwrap();
    assert_eq!(document.root_element().tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

fn drawn(args: &[&str]) -> Vec<String> {
    words(&support::text(&[&["draw"], args].concat()))
}

fn count(words: &[String], wanted: &str) -> usize {
    words.iter().filter(|word| *word == wanted).count()
}

#[test]
fn every_built_in_board_names_each_point_once() {
    for variant in BuiltIn::every().map(BuiltIn::variant) {
        let names: Vec<_> =
            variant.points().iter().map(|point| variant.point_name(point)).collect();
        assert_eq!(words(&Figure::board(&variant).to_svg()), names);
        let start = Figure::new(&variant, variant.start()).without_captions();
        assert_eq!(words(&start.to_svg()), names);
    }
}

#[test]
fn values_are_those_of_the_table() {
    let trap = drawn(&["--position", "xoo.x x", "--values"]);
    assert_eq!(["draw", "loss in 2", "Best play: a draw"].map(|it| count(&trap, it)), [1; 3]);
    let achi = drawn(&["--variant", "achi", "--values"]);
    assert_eq!(["W11", "L10", "L12"].map(|it| count(&achi, it)), [1, 4, 4]);
    assert_eq!(count(&drawn(&["--may-pass", "--values"]), "pass: draw"), 1);

    let other = Table::solve(&Variant::classic().with_misere(true)).unwrap();
    assert!(Figure::new(&Variant::classic(), other.variant().start()).with_values(&other).is_err());
}

#[test]
fn a_strip_has_a_board_for_each_position_and_ends_with_the_outcome() {
    let moves = "a3b2 a1a3 b2a1 c1b2 a1c1 a3a1";
    let strip = drawn(&["--moves", moves]);
    let wanted = ["b2", "1. Red: a3b2", "6. Blue: a3a1", "Blue wins: Red cannot move"];
    assert_eq!(wanted.map(|it| count(&strip, it)), [7, 1, 1, 1]);
    assert_eq!(drawn(&["--moves", "a3b2,", "a1a3"]), drawn(&["--moves", "a3b2 a1a3"]));
    let hunt = drawn(&["--variant", "kaooa", "--moves", "b1 a1 a4 a1b2"]);
    assert_eq!(count(&hunt, "captured: Red 1, Blue 0"), 1);
}

#[test]
fn a_name_stays_text() {
    let name = "</title><b>&\u{1}";
    let svg = Figure::board(&Variant::classic().with_name(name)).to_svg();
    let document = Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("</title><b>& "));
}

#[test]
fn out_writes_the_file_and_bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let [out, png] = ["a.svg", "a.png"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(support::json(&["draw", "--out", &out])["boards"], 1);
    assert_eq!(fs::read_to_string(&out).unwrap(), support::text(&["draw"]));
    assert_refused(&["draw", "--out", &png], &["only SVG"]);
    assert_refused(&["draw", "--moves", "a3b2 a3a1"], &["move 2", "a3a1"]);
    assert_refused(&["draw", "--json"], &["--out"]);
    let endless = "pass ".repeat(501);
    assert_refused(&["draw", "--may-pass", "--max-plies", "0", "--moves", &endless], &["500"]);
}

#[test]
fn the_graph_labels_its_decided_positions_and_has_a_limit() {
    let graph = |name| {
        let table = Table::solve(&Variant::built_in(name).unwrap()).unwrap();
        graph_svg(&PositionGraph::new(&table, Scope::All, &SolveOptions::default()).unwrap())
    };
    let classic = words(&graph("classic").unwrap());
    assert_eq!(["win in 1", "loss"].map(|it| count(&classic, it)), [8, 4]);
    assert!(graph("mu-torere").unwrap_err().to_string().contains("1,260"));
}

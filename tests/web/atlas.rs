//! `atlas`.

use std::fs;

use ponghauki_rules::Variant;
use ponghauki_solver::Table;

use crate::support::{self, assert_refused};

fn tiles(page: &str, value: &str) -> usize {
    ["tile", "tile unreachable"]
        .map(|tile| page.matches(&format!("\"{tile} {value} ")).count())
        .iter()
        .sum()
}

#[test]
fn the_page_holds_every_position_and_needs_nothing_else() {
    let page = support::text(&["atlas"]);
    assert_eq!(["win", "draw", "loss"].map(|value| tiles(&page, value)), [8, 48, 4]);
    assert!(page.contains("Never end your move holding"));
    for outside in ["<script", "<link", "src=", "http", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
    let joined = support::text(&["atlas", "--join", "a3-c3"]);
    assert_eq!(["win", "draw", "loss"].map(|value| tiles(&joined, value)), [0, 60, 0]);
}

#[test]
fn a_large_game_has_a_summary_and_its_first_losing_shapes() {
    let page = support::text(&["atlas", "--variant", &support::data("boards/grid-4x4-6.json")]);
    assert!(page.contains("3,363,360 positions") && page.contains("Lost: 12,334 positions"));
    assert_eq!(["win", "draw", "loss"].map(|value| tiles(&page, value)), [0, 0, 48]);
}

#[test]
fn the_atlas_leads_with_what_play_can_reach() {
    let captures = support::text(&["atlas", "--join", "a3-c3", "--capture"]);
    assert!(
        captures.contains("236 positions that play can reach")
            && captures.contains("Lost: 16 positions")
    );
    assert_eq!(["win", "loss"].map(|value| tiles(&captures, value)), [16, 16]);
    let cut = support::text(&["atlas", "--cut", "a1-c1"]);
    assert!(
        cut.contains("No position in play is lost") && cut.contains("Lost, but never in play: 8")
    );
    let star = support::text(&["atlas", "--variant", "mu-torere"]);
    assert_eq!(star.matches("<a class=\"node").count(), 86);
    let teeko = support::text(&["atlas", "--variant", "teeko"]);
    assert!(teeko.contains("shapes near the start") && tiles(&teeko, "loss") == 48);
}

#[test]
fn odd_rules_have_an_atlas_too() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("odd é.json");
    for (rules, positions) in [
        (r#"{"points": ["a1"], "edges": []}"#, "2 positions"),
        (r#"{"points": ["a1", "b1"], "edges": [], "hand": {"x": 1, "o": 1}}"#, "4 positions"),
        (
            r#"{"points": ["a1", "b1"], "edges": [], "start": {"x": ["a1"]}, "lines": [["a1"]]}"#,
            "4 positions",
        ),
    ] {
        fs::write(&file, rules).unwrap();
        let page = support::text(&["atlas", "--variant", file.to_str().unwrap()]);
        assert!(page.contains(positions) && !page.contains("NaN"), "{rules}");
    }
}

#[test]
fn out_writes_the_page_and_spares_the_inputs() {
    let folder = tempfile::tempdir().unwrap();
    let [out, table, lost] = ["a.html", "a.table", "none/a.html"]
        .map(|name| folder.path().join(name).display().to_string());
    support::text(&["solve", "--out", &table]);
    assert_eq!(
        support::json(&["atlas", "--table", &table, "--out", &out])["positions"]["total"],
        60
    );
    assert_eq!(fs::read_to_string(&out).unwrap(), support::text(&["atlas"]));

    assert_refused(&["atlas", "--table", &table, "--out", &table], &["would replace"]);
    assert_refused(&["atlas", "--out", &lost], &["none"]);
    assert_refused(&["atlas", "--json"], &["--out"]);
    assert_refused(
        &["atlas", "--variant", &support::data("boards/grid-7x7-20.json")],
        &["positions"],
    );
}

/// The class and position of each anchor, in the order of the page.
fn anchors(page: &str) -> Vec<(&str, &str)> {
    let parts =
        page.split("<a class=\"").skip(1).map(|anchor| anchor.split('"').collect::<Vec<_>>());
    parts.map(|parts| (parts[0], parts[2])).collect()
}

#[test]
fn the_rules_are_stated_and_the_advice_has_a_board_that_names_its_points() {
    let page = support::text(&["atlas"]);
    let advice = page.split_once("class=\"advice\"").unwrap().1.split_once("</svg>").unwrap().0;
    assert!(
        ["a3", "c3", "b2", "a1", "c1"].iter().all(|name| advice.contains(&format!(">{name}<")))
    );
    let misere = support::text(&["atlas", "--misere"]);
    assert!(
        misere.contains("<h1>Pong Hau K'i --misere</h1>") && misere.contains("cannot move wins")
    );
}

#[test]
fn the_first_losing_shapes_are_reachable_and_unfinished() {
    let large = support::data("boards/grid-4x4-6.json");
    for game in ["achi", "tic-tac-toe", "kaooa", "hare-and-hounds", &large] {
        let page = support::text(&["atlas", "--variant", game]);
        let (class, position) = anchors(&page)[1];
        let analysis = support::json(&["analyze", "--variant", game, "--position", position]);
        assert!(class.starts_with("tile loss") && analysis["plies"] == 2, "{game}: {position}");
    }
}

#[test]
fn every_board_plays_as_its_value_says_though_a_first_move_is_banned() {
    let rules = Variant::built_in("umul-gonu").unwrap();
    let table = Table::solve(&rules).unwrap();
    let page = support::text(&["atlas", "--variant", "umul-gonu"]);
    for (class, position) in anchors(&page) {
        let value = table.value(rules.parse_position(position).unwrap()).unwrap();
        assert!(class.contains(value.name()), "{position} is shown as {class}");
    }
    assert!(anchors(&page).contains(&("node first draw x", "xo.xo x 0")));
}

#[test]
fn the_start_respects_the_draw_rules() {
    let page = support::text(&["atlas", "--variant", "achi", "--max-plies", "6"]);
    assert!(
        page.contains("the start is <b>a draw</b>. With no draw rule, <b>Red wins in 11 moves")
    );
}

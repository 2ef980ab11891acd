//! `analyze` with a history and under the draw rules.

use serde_json::json;

use crate::support::{assert_refused, json, text};

#[test]
fn moves_lead_to_the_position_that_is_analyzed() {
    let expected = json(&["analyze", "--position", ".xxoo o 1"]);
    assert_eq!(json(&["analyze", "--moves", "A3B2"]), expected);
    let twice = json(&["analyze", "--moves", "a3b2", "a1a3"]);
    assert_eq!(twice["position"], "oxx.o x 2");
    for list in ["a3b2 a1a3", " a3b2, a1a3\r\n"] {
        assert_eq!(json(&["analyze", "--moves", list]), twice);
    }
    assert_eq!(json(&["analyze", "--position", ".xxoo o 1", "--moves", "a1a3"]), twice);
    assert_eq!(json(&["analyze", "--moves", ""]), json(&["analyze"]));
    assert_refused(&["analyze", "--moves", "a3b2 a3b2"], &["--moves: move 2", "a3b2 is illegal"]);
}

#[test]
fn a_game_that_a_draw_rule_has_ended_is_shown_as_over() {
    let args = ["analyze", "--position", "xo.xo x 50"];
    let mut ended = json(&args);
    assert_eq!(ended["endless"].take()["value"], "win");
    let real = json!({"position": "xo.xo x 50", "value": "draw", "plies": null, "moves": [], "endless": null, "ended_by": "max-plies", "proven": true});
    assert_eq!(ended, real);
    let shown = text(&args);
    for part in ["Status: draw: the ply limit", "Value: draw", "In endless play: win in 1 ply"] {
        assert!(shown.contains(part), "{shown}");
    }
    assert!(!shown.contains("a3b2"), "{shown}");
}

#[test]
fn a_win_that_the_ply_cap_cuts_off_is_shown_as_a_draw() {
    let args = |cap| ["analyze", "--variant", "three-mens-morris", "--max-plies", cap];
    let cut = json(&args("8"));
    assert_eq!((&cut["endless"]["plies"], &cut["value"]), (&json!(9), &json!("draw")));
    assert!(text(&args("8")).contains("the draw on ply 8 cuts that off"));
    assert!(text(&args("9")).contains("Value: win in 9 plies"));
}

#[test]
fn the_moves_count_for_repetition() {
    let ring = crate::support::data("boards/ring-26-2.json");
    let args = |moves| ["analyze", "--variant", &ring, "--moves", moves];
    let ended = json(&args("b1c1 a4h3 c1b1 h3a4"));
    assert_eq!(ended["ended_by"], "repetition");
    assert!(text(&args("b1c1 a4h3 c1b1")).contains("the repetition rule is in the way"));
}

//! What `solve` reports: the real start, the positions in play, and the complete games.

use ponghauki_lab::strategies::variants;
use ponghauki_lab::{GameCounts, GamesError};
use ponghauki_rules::{Game, Reason, Side};
use ponghauki_solver::SolveOptions;
use proptest::prelude::*;
use serde_json::json;

use super::{after, cut_short};
use crate::support::{assert_refused, json, seeded, text};

#[test]
fn the_start_is_that_of_the_real_game() {
    let args = ["solve", "--variant", "hare-and-hounds", "--max-plies", "10"];
    let solved = json(&args);
    assert_eq!(solved["start"], json!({"value": "draw", "plies": null}));
    assert_eq!(solved["endless_start"], json!({"value": "win", "plies": 23}));
    let shown = text(&args);
    assert!(shown.contains("the start is a draw.") && shown.contains("endless play"), "{shown}");
}

#[test]
fn the_positions_in_play_come_first() {
    let reachable = |game| json(&["solve", "--variant", game])["reachable"].take();
    assert_eq!(["total", "longest_win"].map(|key| reachable("tic-tac-toe")[key].take()), [5478, 5]);
    assert_eq!(reachable("kaooa")["longest_win"], 15);
    let shown = text(&["solve"]).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        shown.contains("reach 56 8 4 44 1 With all stones on the board 60 8 4 48 1"),
        "{shown}"
    );
}

#[test]
fn positions_in_play_are_counted_up_to_symmetry() {
    let distinct =
        |game| json(&["solve", "--distinct", "--variant", game])["reachable"]["distinct"].take();
    assert_eq!(["classic", "mu-torere", "tic-tac-toe"].map(distinct), [30, 86, 765]);
}

#[test]
fn the_complete_games_have_their_known_counts() {
    let games = |game| json(&["solve", "--games", "--variant", game])["games"].take();
    let counts = |x: u64, o: u64, draws: u64| json!({"total": x + o + draws, "x_wins": x, "o_wins": o, "draws": draws});
    assert_eq!(games("tic-tac-toe"), counts(131_184, 77_904, 46_080));
    assert_eq!(games("classic"), counts(687_328, 774_828, 5_274_236));
    let long = text(&["solve", "--games", "--json", "--max-plies", "1000"]);
    let digits = long.split("\"draws\":").nth(1).unwrap().split('}').next().unwrap();
    assert!(digits.len() > 100 && digits.bytes().all(|it| it.is_ascii_digit()), "{long}");
    assert_refused(&["solve", "--games", "--max-plies", "0"], &["--games", "no end"]);
    assert_refused(&["solve", "--games", "--variant", "diagonal"], &["--games", "repetition"]);
}

/// Won by x, won by o, drawn, and of those drawn by repetition.
fn play_all(game: &mut Game, counts: &mut [u64; 4]) {
    if let Some(outcome) = game.outcome() {
        counts[outcome.winner.map_or(2, Side::index)] += 1;
        counts[3] += u64::from(outcome.reason == Reason::Repetition);
    }
    for next in Vec::from_iter(game.moves()) {
        after(game, next, |game| play_all(game, counts));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_games_counted_are_those_that_can_be_played(variant in variants(), plies in 1..6_u32) {
        let (variant, mut played) = (cut_short(&variant, plies), [0; 4]);
        play_all(&mut Game::new(&variant), &mut played);
        match GameCounts::of(&variant, &SolveOptions::default()) {
            Err(GamesError::Repetition) => prop_assert!(played[3] > 0),
            counts => {
                let GameCounts { x_wins, o_wins, draws, .. } = counts?;
                prop_assert_eq!([x_wins, o_wins, draws, 0_u8.into()], played.map(Into::into));
            }
        }
    }
}

#[test]
fn a_figure_shows_the_best_line_and_the_real_values() {
    let draw = |more: &[&str]| text(&[&["draw", "--variant", "three-mens-morris"], more].concat());
    let line = draw(&["--best-line"]);
    assert!(
        line.contains(">9. Red") && !line.contains(">10. ") && line.contains("Red wins"),
        "{line}"
    );
    assert!(
        draw(&["--values"]).contains(">W9<")
            && !draw(&["--values", "--max-plies", "8"]).contains("W9")
    );
    let drawn = text(&["draw", "--best-line", "--values", "--max-plies", "0"]);
    assert!(drawn.contains(">4. Blue") && !drawn.contains(">60. "), "{drawn}");
}

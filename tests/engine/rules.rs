//! Passes, jumps, captures, arrows, goals and names that are words, over UGI.

use ponghauki_formats::{GameResult, variant};
use ponghauki_rules::{BuiltIn, Edit, Game, Variant};

use super::{answers, replies};
use crate::support::{Dialogue, data};

const WORDS: &str = r#"{"edges": {"Süd": ["d", "go"], "d": ["go", "7"], "go": ["北"], "7": [],
    "北": ["7"]}, "start": {"x": ["süd"], "o": ["北"]}, "max_plies": 20}"#;

/// Hosts a game as a GUI would, and holds each answer to the rules.
fn host(engine: &mut Dialogue, rules: &Variant) {
    let mut game = Game::new(rules);
    let told = engine.ask("query rules", "response");
    let told: serde_json::Value = serde_json::from_str(&told).unwrap();
    assert!(variant::parse(&told["variant"].to_string(), "").unwrap().plays_like(rules));
    let places =
        told["points"].as_array().unwrap().iter().map(|at| format!("{} {}", at["x"], at["y"]));
    assert_eq!(places.collect::<std::collections::HashSet<_>>().len(), rules.points().len());
    while game.played().len() < 60 {
        engine.send(&format!("position startpos moves {}", rules.moves_text(game.played())));
        let fen = engine.ask("query fen", "response");
        assert_eq!(rules.parse_position(&fen), Ok(game.position()));
        let listed = engine.ask("query moves", "response");
        if let Some(outcome) = game.outcome() {
            assert_eq!(listed, "none");
            let result = GameResult::of_winner(outcome.winner);
            return assert_eq!(engine.ask("query result", "response"), result.name());
        }
        let legal = |text| game.read_move(text).ok();
        let mut moves: Vec<_> = game.moves().map(Some).collect();
        moves.sort_unstable();
        assert_eq!(listed.split(' ').map(legal).collect::<Vec<_>>(), moves);
        engine.send(&format!("go searchmoves {listed} depth 2"));
        let said = engine.until("bestmove");
        assert!(!said.iter().any(|line| line.contains("error")), "{said:?}");
        game.play_text(&said[said.len() - 1]["bestmove ".len()..]).unwrap();
    }
}

#[test]
fn every_built_in_game_is_offered_and_can_be_hosted() {
    let mut engine = Dialogue::start(&["--level", "easy", "--seed", "2"]);
    let offered = engine.ask("ugi", "option name Variant ") + " ";
    for game in BuiltIn::every() {
        assert!(offered.contains(&format!(" var {} ", game.name())), "{offered}");
        engine.send(&format!("setoption name Variant value {}", game.name()));
        host(&mut engine, &game.variant());
    }
}

#[test]
fn each_switch_and_each_kind_of_name_can_be_hosted() {
    let read = |name| variant::read(data(name).as_ref()).unwrap();
    let named = ["cases/neighbour-map.json", "cases/numbered-points.json"].map(read);
    let morris = Variant::built_in("three-mens-morris").unwrap();
    let switched = Edit::each_switch(&morris).into_iter().map(|edit| edit.apply(&morris).unwrap());
    let mut engine = Dialogue::start(&["--level", "perfect", "--seed", "2"]);
    for rules in named.into_iter().chain([variant::parse(WORDS, "words").unwrap()]).chain(switched)
    {
        engine.send(&format!("setoption name Rules value {}", variant::to_line(&rules)));
        host(&mut engine, &rules);
    }
}

#[test]
fn a_pass_is_a_move_like_any_other() {
    let forced = "position fen .oxxo o\nquery moves\ngo\nmoves pass\nquery fen\n";
    let expected = ["response pass", "bestmove pass", "response .oxxo x 1"];
    assert_eq!(replies(&["--blocked", "passes"], forced), expected);
    assert_eq!(replies(&["--may-pass"], "go searchmoves PASS depth 3\n"), ["bestmove pass"]);
    assert!(answers(&[], "moves pass\n")[0].contains("no pass"));
    let drawn = "position fen .oxxo o\nquery gameover\nquery result\n";
    assert_eq!(replies(&["--blocked", "draws"], drawn), ["response true", "response draw"]);
}

#[test]
fn a_capture_shows_in_the_position_and_its_hands() {
    let script = "position fen o....x.... o 3 4,0 moves a1b2\nquery fen\nquery result\n";
    let expected = ["response ......o... x 4 4,0", "response none"];
    assert_eq!(answers(&["--variant", "kaooa"], script), expected);
    let last = script.replace("4,0", "3,0");
    assert_eq!(answers(&["--variant", "kaooa"], last)[1], "response p2win");
}

#[test]
fn under_uci_a_pass_is_0000() {
    let script = "position startpos moves 0000\nquery fen\nquery moves\ngo searchmoves 0000\n";
    for (greeting, pass) in [("uci", "0000"), ("ugi", "pass")] {
        let lines = super::answers(&["--may-pass"], format!("{greeting}\n{script}"));
        let [fen, moves, info, best] = lines.last_chunk().unwrap();
        assert_eq!(fen, "response xx.oo o 1");
        assert_eq!(moves, &format!("response a1b2 c1b2 {pass}"));
        assert!(info.ends_with(&format!(" pv {pass}")), "{info}");
        assert_eq!(best, &format!("bestmove {pass}"));
    }
}

#[test]
fn removals_and_chains_go_in_and_out() {
    for (board, moves, best) in [
        ("nine-mens-morris", "a7 a1 d7 d1", "bestmove g7x"),
        ("lau-kata-kati", "d3d4", "bestmove d5d3"),
    ] {
        let file = crate::support::data(&format!("boards/{board}.json"));
        let script = format!("position startpos moves {moves}\ngo depth 3\n");
        let lines = super::replies(&["--variant", &file, "--level", "hard"], &script);
        assert!(lines[0].starts_with(best), "{lines:?}");
    }
}

//! The routes that keep no state: rules, play, review and odds.

use serde_json::{Value, json};

use super::client::{Server, X_WINS};
use crate::support;

#[test]
fn moves_come_with_the_values_that_analyze_gives() {
    let server = Server::start(&[]);
    let worths = |moves: &Value| {
        let worth = |it: &Value| format!("{} {} {}", it["move"], it["value"], it["plies"]);
        let mut worths: Vec<String> = moves.as_array().unwrap().iter().map(worth).collect();
        worths.sort();
        worths
    };
    for name in &server.solved_games() {
        let served = server.post("game", json!({"variant": name})).ok();
        let analyzed = support::json(&["analyze", "--variant", name]);
        assert_eq!(worths(&served["frame"]["legal"]), worths(&analyzed["moves"]), "{name}");
    }
}

#[test]
fn a_level_takes_a_win_and_a_seed_repeats_its_choice() {
    let server = Server::start(&[]);
    let won = server.post("game", json!({"moves": X_WINS[..6], "level": "Perfect"})).ok();
    assert_eq!(won["moves"], json!(X_WINS));
    assert_eq!(won["frame"]["outcome"]["result"], "p1win");
    assert_eq!(server.post("game", json!({"moves": X_WINS, "level": "easy"})).ok(), won);

    let pick = |seed| {
        server.post("game", json!({"variant": "achi", "level": "random", "seed": seed})).ok()
    };
    let picks = [1, 2, 3, 4].map(pick);
    assert_eq!(picks, [1, 2, 3, 4].map(pick));
    assert!(picks.iter().any(|other| *other != picks[0]));
}

#[test]
fn a_review_marks_the_blunders() {
    let review = Server::start(&[]).post("review", json!({"moves": X_WINS})).ok();
    let judgements = review["judgements"].as_array().unwrap();
    let losing: Vec<usize> = (0..7).filter(|&ply| judgements[ply]["loses"] == true).collect();
    assert_eq!((losing, &judgements[5]["best"]["move"]), (vec![4, 5], &json!("a3a1")));
    assert_eq!(review["frames"][7]["position"], "o.xox o 7");
}

#[test]
fn edits_give_what_the_rule_flags_give() {
    let server = Server::start(&[]);
    let edits = json!({"edits": ["cut a1-c1", "misere", "start xo.ox o", "max-plies 20"]});
    let flags = ["--cut", "a1-c1", "--misere", "--start", "xo.ox o", "--max-plies", "20"];
    let rules = server.post("rules", edits).ok();
    assert_eq!(rules["title"], "Pong Hau K'i (changed)");
    let atlas = server.post("atlas", json!({"variant": rules["variant"]})).ok();
    let solved = support::json(&[&["solve"], &flags[..]].concat());
    for key in ["start", "endless_start", "reachable", "positions"] {
        assert_eq!(atlas[key], solved[key], "{key}");
    }

    let as_object: Value = serde_json::from_str(rules["file"].as_str().unwrap()).unwrap();
    let odds = server.post("odds", json!({"variant": as_object, "x": "easy", "o": "random"})).ok();
    let expected = support::json(&[&["odds", "--x", "easy", "--o", "random"], &flags[..]].concat());
    for (key, figure) in
        expected.as_object().unwrap().iter().filter(|it| !["variant", "lengths"].contains(&&**it.0))
    {
        assert_eq!(figure, &odds[key], "{key}");
    }
    let sampled =
        server.post("odds", json!({"variant": "shisima", "x": "random", "o": "random"})).ok();
    assert!(sampled["exact"] == false && sampled["sample_games"].as_u64() > Some(0));
}

#[test]
fn bad_requests_are_told_the_cause() {
    let server = Server::start(&[]);
    for (route, body, part) in [
        ("game", json!({"moves": ["a3b2", "a3b2"]}), "move 2: a3b2 is illegal"),
        ("game", json!({"move": []}), "the nearest known one is \"moves\""),
        ("game", json!({"level": "best"}), "use one of random"),
        ("game", json!({"position": "xx.oo"}), "is no position"),
        ("game", json!([]), "expected a JSON object"),
        ("review", json!({"level": "easy"}), "leave out level"),
        ("rules", json!({"variant": {"points": ["a1"]}}), "edges"),
        ("rules", json!({"variant": 7}), "in the variant"),
        ("rules", json!({"edits": ["cut a3-c3"]}), "not joined"),
        (
            "rules",
            json!({"variant": support::data("variants/achi.json")}),
            "there is no built-in game",
        ),
        ("tables", json!({"side": "red"}), "x or o"),
    ] {
        server.post(route, body).assert_refused(400, part);
    }
    server.send("POST /api/rules/file", &[], b"\xff{").assert_refused(400, "UTF-8");
    server.send("POST /api/tables", &["Seat-Token: 1"], b"").assert_refused(403, "32 to");
    server.get("game").assert_refused(405, "method");
    server.get("tables/%ff").assert_refused(400, "UTF-8");
    server.send("GET /../Cargo.toml", &[], b"").assert_refused(404, "no such page");
}

#[test]
fn a_program_that_the_owner_names_plays() {
    let command = shlex::try_join([support::BINARY]).unwrap();
    let server = Server::start(&["--engine", &command]);
    assert!(server.get("server").ok()["program"].is_string());
    assert_eq!(server.post("program", json!({"moves": X_WINS[..6]})).ok()["move"], X_WINS[6]);
    server.post("program", json!({"moves": X_WINS})).assert_refused(409, "over");
    Server::start(&[]).post("program", json!({})).assert_refused(404, "no program");
    support::assert_refused(&["serve", "--engine", "./no-such-bot"], &["--engine", "no-such-bot"]);
}

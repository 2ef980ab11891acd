//! Passes, jumps, captures, goals, blocked draws and points named by words, in runs and records.

use std::fs;

use super::{Desk, PATIENT, assert_holds, column, quoted, standing};
use crate::support::{BINARY, data};

#[test]
fn each_rule_is_refereed_judged_recorded_and_read_back() {
    let case =
        |name: &str| format!("--variant {}", quoted(&[&data(&format!("cases/{name}.json"))]));
    for (rules, recorded) in [
        ("--variant hare-and-hounds".to_owned(), r#""reason":"goal""#),
        ("--variant kaooa".to_owned(), r#""reason":"captured""#),
        ("--variant tic-tac-toe".to_owned(), r#""result":"draw","reason":"blocked""#),
        ("--may-pass --max-plies 12".to_owned(), r#""pass""#),
        ("--blocked passes --max-plies 20".to_owned(), r#""pass""#),
        (case("numbered-points"), r#""moves":["#),
        (case("neighbour-map"), "-centre"),
    ] {
        let (desk, engine) = (Desk::new(), quoted(&[BINARY, "--level", "perfect", "--seed", "1"]));
        let players = format!("--engine {engine} --engine level:random --engine level:easy");
        let line = format!("match {players} {rules} --games 8 --depth 3 --seed 1 {PATIENT}");
        let results = desk.json(&format!("{line} --openings random:2 --out run"));
        let engine = standing(&results, "ponghauki");
        assert!(
            results["incidents"] == serde_json::json!([]) && engine["blunders"] == 0,
            "{rules}: {results}"
        );
        assert_holds(&desk.read("run/games.jsonl"), &[recorded]);
        assert_eq!(desk.json("review run")["standings"], results["standings"], "{rules}");
        desk.succeed("review run --game 1");
        desk.succeed(&format!("{line} --openings run/games.pgn --out again"));
        assert_eq!(
            desk.records("again")[0]["moves"][1],
            desk.records("run")[0]["moves"][1],
            "{rules}"
        );
    }
}

#[test]
fn stored_records_under_the_new_rules_open_whole() {
    let desk = Desk::new();
    desk.write("games.jsonl", fs::read(data("runs/new-rules.jsonl")).unwrap());
    let review = desk.json("review .");
    let reasons = column(review["reviews"].as_array().unwrap(), "reason");
    assert_eq!(reasons, column(&desk.records("."), "reason"));
    assert!(["goal", "captured", "blocked", "no-start"].iter().all(|it| reasons.contains(it)));
}

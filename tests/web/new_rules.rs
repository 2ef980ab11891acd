//! Passes, jumps, captures, arrows, goals and words for points, over HTTP and in the store.

use std::fs;

use serde_json::{Value, json};

use super::client::{Seat, Server};
use crate::support;

/// Kaooa's vulture takes a crow.
const CAPTURE: [&str; 4] = ["b1", "a1", "a4", "a1b2"];

fn passing_words() -> Value {
    let text = fs::read_to_string(support::data("cases/neighbour-map.json")).unwrap();
    let mut variant: Value = serde_json::from_str(&text).unwrap();
    variant["may_pass"] = json!(true);
    variant
}

#[test]
fn every_rule_flag_is_an_edit_of_the_route() {
    let server = Server::start(&[]);
    for flags in [
        &["--arrow", "x:a3-c3"][..],
        &["--goal", "o:a3,b2"],
        &["--jump"],
        &["--capture", "--fewest", "2"],
        &["--blocked", "draws"],
        &["--may-pass", "--place"],
    ] {
        let edits: Vec<String> = flags.join(" ").split("--").skip(1).map(str::to_owned).collect();
        let rules = server.post("rules", json!({"edits": edits})).ok();
        let atlas = server.post("atlas", json!({"variant": rules["variant"]})).ok();
        let solved = support::json(&[&["solve"], flags].concat());
        assert_eq!(
            [&atlas["start"], &atlas["positions"]],
            [&solved["start"], &solved["positions"]]
        );
        assert_eq!(rules["title"], "Pong Hau K'i (changed)");
    }
    server.post("rules", json!({"edits": ["arrow a3"]})).assert_refused(400, "with a dash");
}

#[test]
fn keys_of_the_file_are_set_and_removed() {
    let server = Server::start(&[]);
    let set =
        |variant: &Value, keys| server.post("rules", json!({"variant": variant, "set": keys}));
    let passing = set(&json!("classic"), json!({"may_pass": true})).ok();
    assert_eq!(passing["can_pass"], true);
    assert_eq!(set(&passing["variant"], json!({"may_pass": null})).ok()["variant"], "classic");
    set(&json!("classic"), json!({"guarded": ["z9"]})).assert_refused(400, "z9");
    set(&json!("classic"), json!({"gaurded": []})).assert_refused(400, "\"guarded\"");
}

#[test]
fn frames_tell_of_captures_passes_and_goals() {
    let server = Server::start(&[]);
    let frame = |request| server.post("game", request).ok()["frame"].take();
    let taken = frame(json!({"variant": "kaooa", "moves": CAPTURE}));
    assert_eq!(
        taken["last"],
        json!({"move": "a1b2", "from": "a1", "to": "b2", "touches": ["a1", "b2"], "taken": ["b1"], "captured": "b1"})
    );
    assert_eq!(
        [&taken["lost"], &taken["hand"]],
        [&json!({"x": 1, "o": 0}), &json!({"x": 5, "o": 0})]
    );

    let passed = frame(json!({"variant": passing_words(), "moves": ["TL-Centre", "pass"]}));
    assert_eq!(
        passed["last"],
        json!({"move": "pass", "from": null, "to": null, "touches": [], "taken": []})
    );

    let escaped = frame(json!({"variant": "hare-and-hounds", "position": "xxxo....... x"}));
    assert_eq!(
        escaped["outcome"],
        json!({"result": "p2win", "winner": "o", "reason": "goal", "side": "o"})
    );
    assert_eq!(escaped["deciding"], json!(["a2"]));
}

#[test]
fn the_large_games_are_in_the_menu_and_played_by_search() {
    let server = Server::start(&[]);
    let menu = server.get("server").ok()["menu"].to_string();
    for variant in ["teeko", "bagh-chal"] {
        assert!(menu.contains(variant));
        let played = server.post("game", json!({"variant": variant, "level": "perfect"})).ok();
        assert_eq!([&played["frame"]["plies"], &played["proven"]], [&json!(1), &json!(false)]);
    }
}

#[test]
fn online_games_under_the_new_rules_survive_a_kill() {
    let server = Server::start(&[]);
    let games = [(json!("kaooa"), &CAPTURE[..]), (passing_words(), &["tl-centre", "pass"])];
    let hosts = games.map(|(variant, moves)| {
        let [host, guest] = server.seat_two(json!({"variant": variant}));
        for (ply, text) in moves.iter().enumerate() {
            server.play([&host, &guest][ply % 2], ply, text).ok();
        }
        host
    });
    let views = hosts.each_ref().map(|host| server.view(host).ok());
    let server = Server::start_in(server.kill(), &[]);
    assert_eq!(hosts.map(|host| server.view(&host).ok()), views);
}

#[test]
fn a_store_with_the_new_rules_opens() {
    let data = tempfile::tempdir().unwrap();
    fs::copy(support::data("stores/new-rules.redb"), data.path().join("tables.redb")).unwrap();
    let server = Server::start_in(data, &["--expire-after", "0"]);
    for (code, ply, text, lost) in [("2KWV", 4, "b1", 1), ("P494", 2, "centre-tl", 0)] {
        let played = server.play(&Seat::new(code, &format!("{:032}", 1)), ply, text).ok();
        assert_eq!(played["frame"]["lost"]["x"], lost);
    }
}

//! Explanations and lessons.

use serde_json::json;

use super::client::{Server, X_WINS};

#[test]
fn a_losing_move_comes_with_its_reply_its_shape_and_the_rule() {
    let server = Server::start(&[]);
    let explained = server.post("explain", json!({"moves": X_WINS[..5]})).ok();
    assert_eq!(explained["judgement"]["best"]["move"], "c3c1");
    assert!(explained["line"][0]["move"] == "a3a1" && explained["line"][1].is_null());
    assert_eq!(explained["end"]["deciding"], json!(["c3", "c1"]));
    assert!(explained["rule"].as_str().unwrap().starts_with("Never end your move holding"));

    let safe = server.post("explain", json!({"moves": X_WINS[..1]})).ok();
    assert!(safe["end"].is_null() && safe["rule"].is_null() && safe["line"] == json!([]));
    server.post("explain", json!({})).assert_refused(400, "the one to explain");
}

#[test]
fn every_exercise_of_every_small_game_has_a_right_and_a_wrong_move() {
    let server = Server::start(&[]);
    for game in server.solved_games() {
        let lesson = server.post("lesson", json!({"variant": game})).ok();
        let exercises = lesson["exercises"].as_array().unwrap();
        let tasks: Vec<_> = exercises.iter().map(|it| it["task"].as_str().unwrap()).collect();
        assert_eq!(tasks, [["avoid"; 3], ["spring"; 3]].concat(), "{game}");
        for (exercise, task) in exercises.iter().zip(tasks) {
            let telling = if task == "avoid" { "loss" } else { "win" };
            let legal = exercise["frame"]["legal"].as_array().unwrap();
            let told = legal.iter().filter(|step| step["value"] == telling).count();
            assert!((1..legal.len()).contains(&told), "{game}: {exercise}");
        }
    }
    let all_drawn = server.post("rules", json!({"edits": ["join a3-c3"]})).ok();
    let lesson = server.post("lesson", json!({"variant": all_drawn["variant"]})).ok();
    assert_eq!(lesson["exercises"], json!([]));
}

#[test]
fn the_start_is_that_of_the_real_game() {
    let server = Server::start(&[]);
    let short = server.post("rules", json!({"variant": "achi", "edits": ["max-plies 6"]})).ok();
    let atlas = server.post("atlas", json!({"variant": short["variant"]})).ok();
    assert_eq!([&atlas["forecast"], &atlas["start"]["value"]], ["a draw", "draw"]);
    assert_eq!(atlas["endless_start"]["plies"], 11);
    let atlas = server.post("atlas", json!({"variant": "tic-tac-toe"})).ok();
    assert_eq!([&atlas["reachable"]["total"], &atlas["reachable"]["longest_win"]], [5478, 5]);
}

#[test]
fn a_share_that_is_not_zero_is_not_written_as_zero() {
    let server = Server::start(&[]);
    let rules = server.post("rules", json!({"edits": ["max-plies 600"]})).ok();
    let pairing = json!({"variant": rules["variant"], "x": "perfect", "o": "random"});
    let percentages = server.post("odds", pairing).ok()["percentages"].take();
    assert_eq!(percentages, json!({"x_wins": ">99.9%", "o_wins": "0.0%", "draws": "<0.1%"}));
}

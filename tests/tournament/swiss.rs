//! Swiss pairing, and fields of many players.

use std::collections::HashSet;

use serde_json::json;

use super::{Desk, column};

/// The first player is `perfect`, and the others `random`.
fn field(desk: &Desk, players: usize) {
    let level = |player| if player == 0 { "level:perfect" } else { "level:random" };
    let all: Vec<_> =
        (0..players).map(|it| json!({"name": format!("p{it}"), "command": level(it)})).collect();
    desk.write("field.json", json!({"players": all}).to_string());
}

#[test]
fn each_round_pairs_new_opponents_with_like_scores_and_nobody_sits_out_twice() {
    let (desk, line) = (Desk::new(), "match field.json --schedule swiss --games 20 --seed 1");
    field(&desk, 13);
    let results = desk.json(&format!("{line} --out run"));
    assert_eq!(results["games"], 6 * 6 * 20);
    assert_eq!(results["pairings"].as_array().unwrap().len(), 6 * 6, "there is no rematch");
    assert_eq!(results["standings"][0]["name"], "p0");
    assert_eq!(desk.json("review run")["standings"], results["standings"]);
    let records = desk.records("run");
    assert_eq!([&records[119]["swiss_round"], &records[120]["swiss_round"]], [1, 2]);
    let playing = |round| column(round, "x").into_iter().collect::<HashSet<_>>();
    let rounds: Vec<_> = records.chunks(6 * 20).map(playing).collect();
    assert!(rounds.iter().all(|round| round.len() == 12));
    assert!((0..13).all(|it| rounds.iter().filter(|round| round.contains(&*format!("p{it}"))).count() >= 5));

    let first = desk.json(&format!("{line} --rounds 1 --out stepwise"));
    let points = |name: &serde_json::Value| {
        let own =
            first["standings"].as_array().unwrap().iter().find(|it| it["name"] == *name).unwrap();
        if own["losses"] == 0 && own["wins"] == 0 { 10.0 } else { own["points"].as_f64().unwrap() }
    };
    let second = results["pairings"].as_array().unwrap()[6..12].iter();
    let sums: Vec<f64> =
        second.map(|it| points(&it["players"][0]) + points(&it["players"][1])).collect();
    assert!(sums[0] > 20.0 && sums[5] < 20.0, "{sums:?}");
    assert_eq!(desk.json(&format!("{line} --out stepwise --extend --concurrency 5")), results);
    assert_eq!(desk.records("stepwise"), records);
}

#[test]
fn it_resumes_in_any_round_and_can_go_on_until_all_have_met() {
    let (desk, line) =
        (Desk::new(), "match field.json --schedule swiss --games 3 --rounds 7 --out run --resume");
    field(&desk, 8);
    let (results, whole) = (desk.json(line), desk.read("run/games.jsonl"));
    assert_eq!(results["games"], 7 * 4 * 3);
    for fifth in 0..5 {
        desk.write("run/games.jsonl", &whole[..whole.len() * fifth / 5]);
        assert_eq!(desk.json(line), results);
    }
    desk.assert_refused(&line.replace("--rounds 7", "--rounds 8"), &["1 to 7 Swiss rounds"]);
    desk.assert_refused("match field.json --rounds 2", &["only a Swiss schedule"]);
}

#[test]
fn intervals_hold_the_truth_although_the_lucky_meet_each_other() {
    let desk = Desk::new();
    for (players, rounds, games) in [(8, 5, 4), (16, 6, 2), (64, 8, 2), (64, 20, 2), (200, 10, 4)] {
        let equals = "--engine level:random ".repeat(players);
        let line = format!("match {equals} --schedule swiss --rounds {rounds} --games {games}");
        let mut held = Vec::new();
        for seed in 0..200 / players {
            let results = desk.json(&format!("{line} --seed {seed}"));
            let reach =
                |it: &serde_json::Value, end: usize| it["rating_interval"][end].as_f64().unwrap();
            let standings = results["standings"].as_array().unwrap().iter();
            held.extend(standings.map(|it| reach(it, 0) <= 0.0 && 0.0 <= reach(it, 1)));
        }
        let coverage = held.iter().filter(|&&it| it).count() as f64 / held.len() as f64;
        println!("{:.1}% covered: Swiss, {players} players, {rounds} rounds", 100.0 * coverage);
        assert!(coverage >= 0.93, "{coverage}: {players} players, {rounds} rounds");
    }
}

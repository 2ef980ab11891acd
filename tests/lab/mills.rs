//! The lab's commands under mills, flights and chains.

use crate::support::{command, data, finish, json, text};

fn with_mills<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [args, &["--mill", "a3,b2", "--mill", "a1,c1", "--place", "--flying", "1"]].concat()
}

#[test]
fn a_counterexample_with_a_removal_or_a_chain_replays() {
    let triangles = data("boards/two-triangles.json");
    let cases = [
        with_mills(&["--that", "x_stones + x_hand == 2"]),
        vec!["--that", "o_stones > 3", "--variant", &triangles],
    ];
    for case in cases {
        let run = finish(command(&[&["check", "--json"], &case[..]].concat()), "");
        let found =
            serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap()["counterexample"]
                .take();
        let moves: Vec<_> =
            found["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let replayed = json(&[&["analyze", "--moves", &moves.join(" ")], &case[2..]].concat());
        assert_eq!(replayed["position"], found["position"]);
    }
}

#[test]
fn a_sweep_tries_each_way_to_protect_a_mill() {
    let edits = json(&with_mills(&["compare", "--each-switch", "--work", "0"]))["edits"].take();
    let always =
        edits.as_array().unwrap().iter().find(|it| it["edit"] == "--mills-protect always").unwrap();
    assert_eq!(
        always["reachable"],
        json(&with_mills(&["solve", "--mills-protect", "always"]))["reachable"]
    );
}

#[test]
fn an_export_has_each_removal_as_a_move_of_its_own() {
    let all = json(&with_mills(&["export", "--reachable"]));
    let has_removal = |row: &&serde_json::Value| row["moves"].to_string().contains('x');
    let rows: Vec<_> = all["positions"].as_array().unwrap().iter().filter(has_removal).collect();
    assert!(rows.len() > 10);
    for row in rows.iter().step_by(rows.len() / 5) {
        let position = row["position"].as_str().unwrap();
        assert_eq!(
            json(&with_mills(&["analyze", "--max-plies", "0", "--position", position]))["moves"],
            row["moves"]
        );
    }
    assert!(text(&with_mills(&["export", "--distinct"])).contains("xa1\""));
}

//! Game records over HTTP.

use serde_json::json;

use super::client::{Server, X_WINS};
use crate::support;

fn record(x: &str, o: &str) -> String {
    let position = "xx.oo x 0";
    json!({"x": x, "o": o, "position": position, "moves": X_WINS, "result": "p1win", "reason": "blocked"})
        .to_string()
}

#[test]
fn records_are_ranked_and_judged_in_any_encoding() {
    let server = Server::start(&[]);
    let read = |bytes: &[u8]| server.send("POST /api/tournament", &[], bytes);
    let text = [record("Zoë", "Bo"), record("Zoë", "Cy")].join("\n");
    let plain = read(text.as_bytes()).ok();
    let leader = &plain["standings"][0];
    assert_eq!(
        (&leader["name"], &leader["wins"], &leader["blunders"]),
        (&json!("Zoë"), &json!(2), &json!(2))
    );
    assert_eq!(
        (&plain["games"][1]["number"], &plain["games"][1]["blunders_by"]),
        (&json!(2), &json!({"x": 1, "o": 1}))
    );

    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n\r\n"));
    assert_eq!(read(windows.as_bytes()).ok(), plain);
    assert_eq!(
        read(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).ok(),
        plain
    );

    for part in ["line 2", "remove this line"] {
        read(&text.as_bytes()[..text.len() - 9]).assert_refused(400, part);
    }
    read(b"\n").assert_refused(400, "no games");
}

#[test]
fn the_standings_are_those_of_match() {
    let run = tempfile::tempdir().unwrap();
    let levels =
        ["medium", "trapper", "easy", "random"].map(|level| format!("--engine=level:{level}"));
    let mut args = vec!["match", "--schedule=gauntlet", "--games=20", "--seed=1"];
    args.extend(levels.iter().map(String::as_str).chain(["--out", run.path().to_str().unwrap()]));
    let played = support::json(&args);
    let records = std::fs::read(run.path().join("games.jsonl")).unwrap();
    let served = Server::start(&[]).send("POST /api/tournament", &[], &records).ok();
    assert_eq!(served["standings"], played["standings"]);
}

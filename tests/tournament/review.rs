//! `review`, and the records that it reads.

use ponghauki_formats::record::{Record, RecordWriter, Records};
use ponghauki_lab::strategies::variant_games;
use ponghauki_rules::Variant;
use proptest::prelude::*;
use serde_json::json;

use super::{Desk, assert_holds};
use crate::support::seeded;

/// x walks into a loss on ply 5, and o answers with a losing move instead of the win.
const TURNED: &str = r#"{"x": "Ada", "o": "Bo", "position": "xx.oo x 0", "moves": ["a3b2", "a1a3", "b2a1", "c1b2", "a1c1", "b2a1", "c3b2"], "result": "p1win", "reason": "blocked"}"#;

#[test]
fn a_record_with_the_least_keys_shows_where_it_turned() {
    let desk = Desk::new();
    desk.write("games.jsonl", TURNED);
    let review = desk.json("review games.jsonl");
    let game = &review["reviews"][0];
    assert_eq!(game["first_losing_ply"], 5);
    assert_eq!(game["blunders"][1]["best_move"], "a3a1");
    assert_eq!(game["blunders"][1]["best"], json!({"value": "win", "plies": 1}));
    let figures = |rank: usize| {
        ["name", "blunders", "wins_missed"].map(|key| &review["standings"][rank][key])
    };
    assert_eq!(json!([figures(0), figures(1)]), json!([["Ada", 1, 0], ["Bo", 1, 1]]));

    let text = desk.succeed("review .").stdout;
    assert_holds(
        &text,
        &["ply 5: x a1c1 loses (first losing move)", "ply 6: o b2a1 turns a win into a loss"],
    );
    assert_holds(&desk.succeed("review . --game 1").stdout, &["At ply 5", "| \\   / |", "The end"]);
    desk.assert_refused("review . --game 2", &["no game 2"]);

    let typed = TURNED.replace("a3b2", "A3-B2").replace("xx.oo x 0", "startpos");
    let utf16 = format!("\u{feff}\r\n{typed} \r\n\r\n")
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect::<Vec<_>>();
    desk.write("games.jsonl", utf16);
    assert_eq!(desk.json("review games.jsonl"), review);
}

#[test]
fn it_finds_what_the_match_found_without_being_told_the_rules() {
    for rules in
        ["--variant diagonal --misere", "--max-plies 21", "--variant umul-gonu --repetitions 0"]
    {
        let desk = Desk::new();
        let line = "match --engine level:easy --engine level:random --games 400 --out run";
        let (results, review) = (desk.json(&format!("{line} {rules}")), desk.json("review run"));
        for (key, figure) in review["standings"][0].as_object().unwrap() {
            assert_eq!(results["standings"][0][key], *figure, "{key}");
        }
        let (records, reviews) = (desk.records("run"), review["reviews"].as_array().unwrap());
        assert!(
            records
                .iter()
                .zip(reviews)
                .all(|(a, b)| a["first_losing_ply"] == b["first_losing_ply"])
        );
        let marked = records.iter().filter(|record| record["first_losing_ply"].is_u64()).count();
        assert!(marked > 0 && marked == desk.read("run/games.pgn").matches("$4").count());
        assert_holds(&desk.succeed("review run --variant achi").stderr, &["ignore the flags"]);
    }
}

#[test]
fn rule_flags_serve_records_that_state_no_rules() {
    let desk = Desk::new();
    desk.write("games.jsonl", TURNED.replace("p1win", "p2win"));
    desk.assert_refused("review .", &["it says p2win", "classic was assumed"]);
    assert_eq!(desk.json("review . --misere")["standings"][0]["name"], "Bo");
}

#[test]
fn a_bad_record_is_refused_with_its_line_and_nothing_is_printed() {
    let desk = Desk::new();
    for (bad, part) in [
        (TURNED.replace("c1b2", "c1a3"), "move 4: c1a3 is illegal"),
        (TURNED.replace("xx.oo", "xx.o"), "no position"),
        (TURNED.replace("\"x\":", "\"format\": 2, \"x\":"), "newer ponghauki"),
        (TURNED.replace("\"x\":", "\"variant\": \"rules.json\", \"x\":"), "no built-in game"),
        (TURNED.replace("\"x\":", "\"book_plies\": 8, \"x\":"), "only 7 moves"),
        (TURNED.replace("\"o\": \"Bo\",", ""), "missing key `o`"),
        (TURNED[..50].to_owned(), "--resume"),
        ("x".repeat(5 << 20), "longer than the limit"),
    ] {
        desk.write("games.jsonl", format!("{TURNED}\n{bad}"));
        desk.assert_refused("review games.jsonl", &["games.jsonl: line 2", part]);
    }
    desk.write("games.jsonl", "\n");
    desk.assert_refused("review games.jsonl", &["holds no game"]);
}

#[test]
fn a_file_of_another_kind_is_called_that() {
    let desk = Desk::new();
    desk.succeed("match --engine level:easy --engine level:random --out run");
    desk.write("variant.json", r#"{"points": ["a1"], "edges": []}"#);
    for file in ["run/settings.json", "run/games.pgn", "variant.json"] {
        desk.assert_refused(&format!("review {file}"), &["this is not a games.jsonl"]);
    }
}

#[cfg(unix)]
#[test]
fn a_missing_temporary_folder_is_named() {
    let desk = Desk::new();
    desk.write("games.jsonl", format!("{TURNED}\n").repeat(3_000));
    let mut command = desk.command("review . --json");
    command.env("TMPDIR", "gone");
    let run = crate::support::finish(command, "");
    assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
    assert_holds(&run.stderr, &["temporary folder gone (TMPDIR)"]);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.write("games.jsonl", TURNED.replace("Ada", "\\u001b]0;A\\r\\u0007"));
    assert_holds(&desk.succeed("review .").stdout, &["\\u{1b}]0;A\\r\\u{7}"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_under_any_rules_is_read_back_as_written(game in variant_games(), name in ".*") {
        let mut line = Vec::new();
        let written = Record::new([name, "o".to_owned()], game);
        RecordWriter::new(written.game.variant()).write(&mut line, &written).unwrap();
        let read: Vec<_> = Records::new(&line[..], &Variant::classic()).map(Result::unwrap).collect();
        let [read] = &read[..] else { panic!("{} records", read.len()) };
        prop_assert!(read.game.variant().plays_like(written.game.variant()));
        prop_assert_eq!(read.game.positions(), written.game.positions());
        prop_assert_eq!((&read.players, read.result), (&written.players, written.result));
    }
}

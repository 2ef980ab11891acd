//! Time controls, limits for each player, and what the records say of them.

use ponghauki_arena::TimeControl;

#[test]
fn time_controls_are_read_as_other_runners_write_them() {
    for (typed, read) in [
        ("0+5", "0+5"),
        ("40/60", "40/60"),
        ("1:30+2", "90+2"),
        (" 40 / 2:00 + 0.5", "40/120+0.5"),
        ("1", "1+0"),
    ] {
        assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), read);
    }
    for typed in
        ["0", "0+0", "0/60", "40/", "1:-30", "-1:30", "1:2:3", "inf", "1+nan", "99999999:0"]
    {
        assert!(typed.parse::<TimeControl>().is_err(), "{typed}");
    }
}

#[cfg(unix)]
mod with_programs {
    use serde_json::{Value, json};

    use crate::support::data;
    use crate::tournament::{Desk, PATIENT, assert_holds, standing};

    /// The limits that were sent for each move of a game between bots with these keys.
    fn requests(desk: &Desk, own: [Value; 2], flags: &str) -> Vec<String> {
        let players = own.map(|mut player| {
            (player["command"], player["args"]) =
                (json!("sh"), json!([data("bots/fixed.sh"), "first"]));
            player
        });
        desk.write("t.json", json!({"players": players}).to_string());
        desk.succeed(&format!(
            "match t.json --no-sandbox --games 1 --max-plies 5 --out run --log {PATIENT} {flags}"
        ));
        let log = desk.read("run/protocol.log");
        let limits = |line: &str| {
            Some(line.split_once(" < go ")?.1.split_once(" searchmoves")?.0.to_owned())
        };
        log.lines().filter_map(limits).collect()
    }

    #[test]
    fn a_period_is_counted_down_and_then_given_again() {
        let sent = requests(&Desk::new(), [json!({}), json!({})], "--tc 2/1000");
        assert_eq!(sent[0], "p1time 1000000 p2time 1000000 p1inc 0 p2inc 0 movestogo 2");
        assert!(sent[2].ends_with("movestogo 1") && sent[4].ends_with("movestogo 2"), "{sent:?}");
        let time: u64 = sent[4].split(' ').nth(1).unwrap().parse().unwrap();
        assert!((1_000_001..2_000_000).contains(&time), "{sent:?}");
    }

    #[test]
    fn each_player_has_its_own_limits_and_the_records_say_so() {
        let desk = Desk::new();
        let own = [json!({"tc": "0+5", "depth": 4}), json!({"nodes": 9})];
        let sent = requests(&desk, own, "--movetime 250");
        assert_eq!(
            sent[..2],
            ["p1time 5000 p2time 5000 p1inc 5000 p2inc 5000 depth 4", "movetime 250 nodes 9"]
        );
        let record = &desk.records("run")[0];
        assert_eq!(
            [&record["scores"], &record["depths"]],
            [&json!(vec![-25; 5]), &json!(vec![3; 5])]
        );
        assert_eq!(
            record["times"].as_array().unwrap().iter().filter(|it| it.as_f64() > Some(0.0)).count(),
            5
        );
        let date = format!("[Date \"{}\"]", record["date"].as_str().unwrap().replace('-', "."));
        let tags = [&date, "[WhiteTimeControl \"0+5\"]", "[BlackTimeControl \"1/0.25\"]"];
        assert_holds(&desk.read("run/games.pgn"), &tags);
        assert_holds(&desk.succeed("review run --game 1").stdout, &["Time", " ms", "-0.25"]);
        desk.write("t.json", desk.read("t.json").replace("0+5", "0+6"));
        let line = format!(
            "match t.json --no-sandbox --games 1 --max-plies 5 --out run --resume {PATIENT} --movetime 250"
        );
        desk.assert_refused(&line, &["players.tc was \"0+5\" and is now \"0+6\""]);
    }

    /// The bots sleep, so a busy machine can only make them later: hence times of seconds.
    #[test]
    fn the_margin_forgives_one_late_move_and_no_habit() {
        let (desk, script) = (Desk::new(), data("bots/languages/shell/bot.sh"));
        let player = |name, on_go| json!({"name": name, "command": "sh", "args": [script], "env": {"ON_GO": on_go}});
        let once = r#"[ -n "${late-}" ] || { late=yes; sleep 1.5; }"#;
        desk.write(
            "t.json",
            json!({"players": [player("once", once), player("always", "sleep 2.2")]}).to_string(),
        );
        let limits =
            "--no-sandbox --movetime 100 --margin 4000 --timeout 100000 --startup-timeout 100000";
        let results = desk.json(&format!("match t.json --join a3-c3 --games 1 {limits} --out run"));
        assert_eq!(
            [&results["incidents"][0]["name"], &results["incidents"][0]["reason"]],
            ["always", "time"]
        );
        assert_eq!(desk.records("run")[0]["moves"].as_array().unwrap().len(), 3);
        let time = &standing(&results, "once")["time"];
        assert!(
            time["worst"].as_f64() >= Some(1500.0)
                && time["median"].as_f64() < time["worst"].as_f64(),
            "{time}"
        );
        assert_eq!(desk.json("review run")["standings"], results["standings"]);

        let exam = desk.json(&format!("exam t.json --positions 2 --concurrency 2 {limits}"));
        let reasons =
            [0, 1].map(|player| [0, 1].map(|at| &exam["players"][player]["answers"][at]["reason"]));
        assert_eq!(json!(reasons), json!([[null, null], [null, "time"]]));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn work_on_the_side_shows_as_processor_time() {
        let (desk, script) = (Desk::new(), data("bots/languages/shell/bot.sh"));
        let player = |name, on_go| json!({"name": name, "command": "sh", "args": [script], "env": {"ON_GO": on_go}});
        // The system ends this child once it has used a second of the processor.
        let busy = player("busy", "sh -c 'ulimit -t 1; while :; do :; done'");
        desk.write("t.json", json!({"players": [busy, player("idle", "sleep 0.1")]}).to_string());
        let results =
            desk.json(&format!("match t.json --no-sandbox --games 1 --max-plies 2 {PATIENT}"));
        let [busy, idle] = ["busy", "idle"]
            .map(|it| standing(&results, it)["time"]["processor"].as_f64().unwrap());
        assert!(busy > 500.0 && idle < 200.0, "{busy} and {idle}");
    }

    #[test]
    fn bad_limits_of_a_player_are_refused_with_their_place() {
        let desk = Desk::new();
        for (keys, part) in [
            (r#""tc": "fast""#, "no time control"),
            (r#""tc": 1, "movetime": 5"#, "keep one"),
            (r#""depth": 0"#, "depth takes a whole number"),
        ] {
            desk.write(
                "t.json",
                format!("{{\"players\": [\n{{\"command\": \"level:easy\", {keys}}}]}}"),
            );
            desk.assert_refused("match t.json --engine level:easy", &["t.json: line 2", part]);
        }
    }
}

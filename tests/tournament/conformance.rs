//! `test-engine` on the real engine, and on bots with one fault each.

use serde_json::{Value, json};

use super::{Desk, PATIENT, assert_holds, faulty, quoted};
use crate::support::{BINARY, data};

/// The exit status, and the checks that did not pass as `name grade detail fix`.
fn examine(arguments: &str) -> (Option<i32>, Vec<String>) {
    let run = Desk::new().run(&format!("test-engine --json {arguments}"));
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["passed"], run.status == Some(0));
    let flawed = report["checks"].as_array().unwrap().iter().filter(|it| it["grade"] != "pass");
    let line = |check: &Value| {
        ["name", "grade", "detail", "fix"].map(|key| check[key].as_str().unwrap()).join(" ")
    };
    (run.status, flawed.map(line).collect())
}

#[test]
fn the_engine_passes_under_any_rules() {
    let words = shlex::try_quote(&data("cases/neighbour-map.json")).unwrap().into_owned();
    for rules in [
        "",
        "--variant achi",
        "--variant mu-torere",
        "--join a3-c3 --misere",
        "--may-pass --arrow x:a3-c3 --goal o:a3,c3",
        "--blocked passes --jump",
        "--blocked draws",
        "--variant kaooa",
        "--variant hare-and-hounds",
        "--variant achi --capture --fewest 3",
        &format!("--variant {words} --may-pass --place"),
    ] {
        let engine = quoted(&[BINARY, "--level", "random"]);
        let (status, flaws) = examine(&format!("{engine} {PATIENT} {rules}"));
        assert_eq!((status, flaws), (Some(0), vec![]), "{rules}");
    }
}

#[test]
fn each_fault_is_named_with_its_fix() {
    for (fault, status, parts) in [
        ("dead", 1, &["start fail", "SyntaxError", "ugiok"][..]),
        ("crash", 1, &["moves fail", "position startpos", "ZeroDivisionError"]),
        ("illegal", 1, &["moves fail", "a3c3 is illegal", "legal move"]),
        ("twice", 1, &["moves fail", "twice", "one `bestmove`"]),
        ("no-fen", 1, &["positions fail", "position fen"]),
        ("always-none", 1, &["queries fail", "is blocked", "not \"none\"", "p1win"]),
        ("no-query", 0, &["queries warn", "ignores `query p1turn`"]),
        ("messy", 0, &["start warn", "spaces"]),
    ] {
        let (found, flaws) = examine(&format!("{} {PATIENT}", faulty(fault)));
        assert_eq!(found, Some(status), "{fault}: {flaws:?}");
        assert_holds(&flaws[0], parts);
    }
}

#[test]
fn a_bot_that_ignores_quit_is_warned() {
    let flags = "--margin 100000 --startup-timeout 100000 --timeout 10000";
    let (_, flaws) = examine(&format!("{} {flags}", faulty("no-quit")));
    assert_holds(&flaws.join("\n"), &["quit warn it keeps running"]);
}

#[test]
fn a_failure_is_the_exit_status_even_if_nobody_reads_the_report() {
    for flags in ["", "--json"] {
        let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
        drop(reader);
        let mut command = desk.command(&format!("test-engine {} {flags}", faulty("dead")));
        assert_eq!(command.stdout(writer).status().unwrap().code(), Some(1), "{flags}");
    }
}

#[test]
fn a_silent_bot_is_told_to_flush() {
    let (status, flaws) = examine(&format!("{} --startup-timeout 50", faulty("mute")));
    assert_eq!((status, flaws.len()), (Some(1), 1));
    assert_holds(&flaws[0], &["no ugiok within 50 ms", "flush"]);
}

#[test]
fn a_bot_that_speaks_only_uci_passes() {
    assert_eq!(examine(&format!("{} {PATIENT}", faulty("uci-only"))), (Some(0), vec![]));
}

#[test]
fn a_reply_in_the_wrong_form_is_shown_and_no_flush_is_advised() {
    let flags = "--timeout 3000 --startup-timeout 100000 --margin 0";
    let (status, flaws) = examine(&format!("{} {flags}", faulty("capitals")));
    assert_eq!(status, Some(1));
    assert_holds(&flaws[0], &["moves fail", "it wrote \"BestMove ", "lower case"]);
    assert!(!flaws[0].contains("flush"), "{flaws:?}");
}

#[test]
fn a_slow_bot_fails_the_limits() {
    let flags = "--margin 0 --timeout 100000 --startup-timeout 100000";
    let (status, flaws) = examine(&format!("{} {flags}", faulty("slow")));
    assert_eq!(status, Some(1));
    assert_holds(&flaws[0], &["limits fail", "go movetime 200"]);
}

#[test]
fn other_rules_than_a_bot_knows_are_found_out() {
    let (status, flaws) = examine(&format!("{} {PATIENT} --max-plies 20", faulty("plain")));
    assert_eq!(status, Some(1));
    assert_holds(&flaws.join("\n"), &["start warn", "Rules", "queries fail", "ply limit"]);
}

#[test]
fn a_bot_that_misses_any_one_rule_fails() {
    for rule in ["--may-pass", "--blocked passes", "--blocked draws", "--jump", "--goal x:a1,c1"] {
        let (status, flaws) = examine(&format!("{} {PATIENT} {rule}", faulty("plain")));
        assert_eq!(status, Some(1), "{rule}: {flaws:?}");
    }
}

#[test]
fn a_tournament_file_gives_one_table() {
    let (desk, script) = (Desk::new(), data("bots/faulty.sh"));
    let players = json!([
        {"name": "Ada", "command": BINARY, "args": ["--level", "random"], "options": {"Hash": 0}},
        {"name": "Bo", "command": "sh", "args": [script, "dead"]},
        {"name": "Cy", "command": "./nowhere"},
        {"command": "level:easy"},
    ]);
    desk.write("class.json", json!({"players": players}).to_string());
    let run = desk.run(&format!("test-engine class.json --no-sandbox --concurrency 2 {PATIENT}"));
    assert_eq!(run.status, Some(1));
    assert_holds(&run.stdout, &["Ada     warn   pass", "Bo      FAIL   -", "Cy      FAIL   -"]);
    assert_holds(&run.stdout, &["option Hash takes", "SyntaxError", "no program", "play: 1 of 3"]);
}

#[test]
fn only_a_program_that_exists_can_be_examined() {
    let desk = Desk::new();
    desk.assert_refused("test-engine ./nowhere", &["there is no program"]);
    desk.assert_refused("test-engine sh missing.sh", &["there is no file missing.sh"]);
    desk.assert_refused("test-engine level:hard", &["built-in level"]);
}

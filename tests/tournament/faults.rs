//! Bots that misbehave, as real child processes.

use serde_json::{Value, json};

use super::{Desk, PATIENT, assert_holds, column, faulty, quoted, standing};
use crate::support::BINARY;

fn play(desk: &Desk, fault: &str, flags: &str) -> Value {
    let bot = faulty(fault);
    desk.json(&format!("match --engine {bot} --engine level:perfect --games 4 --out run {flags}"))
}

fn starts(desk: &Desk, fault: &str) -> usize {
    desk.read(&format!("starts-{fault}")).lines().count()
}

#[track_caller]
fn assert_forfeits_all(fault: &str, flags: &str, reason: &str, detail: &str) -> Desk {
    let desk = Desk::new();
    let results = play(&desk, fault, flags);
    assert_eq!(standing(&results, "faulty")["forfeits"], json!({reason: 4}), "{results}");
    assert_eq!(standing(&results, "perfect")["wins"], 4);
    let records = desk.records("run");
    assert_eq!(column(&records, "reason"), [reason; 4]);
    assert_eq!(column(&records, "result"), ["p2win", "p1win", "p2win", "p1win"]);
    assert_holds(records[0]["detail"].as_str().unwrap(), &[detail]);
    assert_eq!(results["incidents"][0]["detail"], records[0]["detail"]);
    desk
}

#[test]
fn a_crash_loses_with_its_last_words_and_the_bot_is_restarted() {
    let desk = assert_forfeits_all("crash", PATIENT, "crash", "ZeroDivisionError");
    assert_eq!(starts(&desk, "crash"), 5, "the preflight, and once for each game");
    assert_forfeits_all("dead", PATIENT, "crash", "status 1 after writing \"SyntaxError");
}

#[test]
fn one_crash_costs_one_game() {
    let desk = Desk::new();
    play(&desk, "crash-once", PATIENT);
    assert_eq!(
        column(&desk.records("run"), "reason"),
        ["crash", "max-plies", "max-plies", "max-plies"]
    );
    assert_eq!(starts(&desk, "crash-once"), 3);
}

#[test]
fn a_crash_is_seen_although_a_child_keeps_the_pipes_open() {
    assert_forfeits_all("leaver", PATIENT, "crash", "SIGKILL");
}

#[test]
fn an_illegal_move_loses_and_is_not_recorded() {
    let desk = assert_forfeits_all("illegal", PATIENT, "illegal-move", "a3c3 is illegal");
    assert_eq!(desk.records("run")[0]["moves"], json!([]));
    assert_eq!(starts(&desk, "illegal"), 5);
    assert_forfeits_all("resign", PATIENT, "illegal-move", "names no move");
}

#[test]
fn nonsense_stays_text_in_every_record() {
    let desk =
        assert_forfeits_all("nonsense", &format!("{PATIENT} --log"), "illegal-move", "no move");
    let pgn = desk.read("run/games.pgn");
    assert_eq!((pgn.matches('{').count(), pgn.matches('}').count()), (4, 4));
    assert!(!desk.read("run/protocol.log").contains('\x1b'));
}

#[test]
fn silence_loses_under_every_kind_of_limit() {
    let patient = "--timeout 100000 --startup-timeout 100000";
    assert_forfeits_all("hang", &format!("{patient} --movetime 20 --margin 5"), "time", "25 ms");
    assert_forfeits_all("hang", &format!("{patient} --tc 0.03+1 --margin 0"), "time", "30 ms");
    for limit in ["--depth 1", "--nodes 10"] {
        let flags = format!("{limit} --timeout 200 --startup-timeout 100000");
        assert_forfeits_all("hang", &flags, "hang", "within 200 ms");
    }
    assert_forfeits_all("unready", "--timeout 50 --startup-timeout 100000", "hang", "no readyok");
}

#[test]
fn a_bot_that_hangs_at_start_up_is_given_up_on() {
    let desk = assert_forfeits_all("mute", "--startup-timeout 50", "hang", "no ugiok within 50 ms");
    assert_holds(desk.records("run")[3]["detail"].as_str().unwrap(), &["3 times in a row"]);
}

#[test]
fn the_clock_runs_down_over_several_moves_and_the_margin_is_spent_once() {
    let desk = Desk::new();
    let (bot, flags) = (faulty("slow"), "--timeout 100000 --startup-timeout 100000");
    let line = format!("match --engine {bot} --engine level:perfect --games 1 --out run {flags}");
    let summary = desk.succeed(&format!("{line} --tc 0.5 --margin 2000")).stdout;
    assert_holds(&summary, &["Forfeits:\n", "ran out of time in 1 game. In game 1"]);
    assert!(desk.records("run")[0]["moves"].as_array().unwrap().len() <= 4);
}

#[test]
fn a_flood_ends_at_the_deadline_and_fills_no_log() {
    for fault in ["flood", "endless-line"] {
        let flags = "--movetime 100 --margin 0 --timeout 100000 --startup-timeout 100000 --log";
        let desk = assert_forfeits_all(fault, flags, "time", "no bestmove");
        assert!(desk.read("run/protocol.log").len() < 1 << 20);
    }
}

#[test]
fn a_flood_fits_in_a_small_memory_limit() {
    let desk = Desk::new();
    // An unbounded buffer would reach the limit in a fraction of the second allowed.
    let script = format!(
        "ulimit -d 100000; exec \"$0\" match --engine {} --engine level:random --games 1 \
         --movetime 1000 --threads 1 --startup-timeout 100000 --timeout 100000",
        faulty("endless-line")
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, BINARY]).current_dir(desk.path(""));
    let run = crate::support::finish(shell, "");
    assert_eq!(run.status, Some(0), "{run:?}");
    assert_holds(&run.stdout, &["ran out of time in 1 game"]);
}

#[test]
fn untidy_bots_are_tolerated() {
    for fault in ["messy", "long-line", "noisy", "noisy-start", "twice", "one-game", "no-quit"] {
        let desk = Desk::new();
        let results = play(&desk, fault, &format!("{PATIENT} --max-plies 6"));
        assert_eq!(standing(&results, "faulty")["draws"], 4, "{fault}: {results}");
    }
}

#[test]
fn a_program_that_is_not_there_is_refused_before_any_game() {
    let desk = Desk::new();
    desk.write("bot.py", "");
    for (engine, cure) in [
        ("./nowhere", "there is no program ./nowhere"),
        ("bot.py", "write ./bot.py"),
        ("./bot.py", "chmod +x"),
        ("'sh missing.sh'", "there is no file missing.sh"),
        ("perfect", "level:perfect"),
    ] {
        let line =
            format!("match --engine level:easy --engine level:hard --engine {engine} --out run");
        desk.assert_refused(&line, &["cannot start", cure]);
        assert!(!desk.path("run").exists());
    }
}

#[test]
fn a_bot_that_cannot_be_told_other_rules_gets_one_warning() {
    let desk = Desk::new();
    let plain =
        quoted(&["sh", &crate::support::data("bots/faulty.sh"), "plain", BINARY, "--misere"]);
    let line = format!("match --engine {plain} --engine level:perfect --concurrency 2 {PATIENT}");
    let run = desk.succeed(&format!("{line} --games 6 --misere"));
    assert_eq!(run.stderr.matches("taken to know the rules").count(), 1, "{run:?}");
    assert_holds(&run.stdout, &["Forfeits: none"]);
    assert_eq!(desk.succeed(&format!("{line} --games 1")).stderr, "");
}

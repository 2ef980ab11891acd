//! `go`, `stop`, and everything that can arrive between the two.

use super::{answers, huge_board, replies};
use crate::support::Dialogue;

/// A solved game and an endless search.
fn engines() -> [Dialogue; 2] {
    [Dialogue::start(&[]), Dialogue::start(&["--variant", &huge_board(), "--memory", "1KB"])]
}

#[track_caller]
fn assert_still_thinking(engine: &mut Dialogue) {
    for _ in 0..3 {
        engine.send("isready");
        let lines = engine.until("readyok");
        assert!(lines.iter().all(|line| !line.starts_with("bestmove")), "{lines:?}");
    }
}

#[test]
fn an_infinite_search_answers_isready_and_waits_for_its_own_stop() {
    for mut engine in engines() {
        engine.send("stop\nstop\ngo infinite");
        assert_still_thinking(&mut engine);
        assert_ne!(engine.ask("stop\nstop\ngo infinite", "bestmove"), "(none)");
        assert_still_thinking(&mut engine);
        assert_ne!(engine.ask("stop", "bestmove"), "(none)");
        assert_eq!(engine.close(), [""; 0]);
    }
}

#[test]
fn pondering_waits_for_ponderhit() {
    for mut engine in engines() {
        engine.send("go ponder wtime 100 btime 100");
        assert_still_thinking(&mut engine);
        assert_ne!(engine.ask("ponderhit", "bestmove"), "(none)");
    }
}

#[test]
fn every_form_of_go_gets_a_legal_move() {
    for mut engine in engines() {
        for limits in [
            "p1time 1000 p2time -500",
            "p1time -500 p2time 1000 p1inc -1",
            "wtime 300 btime 300 winc 10 binc 10 movestogo 1",
            "wtime 0 btime 0 movestogo 0",
            "movetime 0",
            "movetime 20",
            "depth 0",
            "depth 3 nodes 99999999999999999999999",
            "nodes 1",
            "nodes 5000 wtime 1e30",
            "mate 2",
        ] {
            let chosen = engine.ask(&format!("position startpos\ngo {limits}"), "bestmove");
            assert_eq!(
                engine.ask(&format!("moves {chosen}\nquery p1turn"), "response"),
                "false",
                "{limits}"
            );
        }
    }
}

#[test]
fn a_bounded_search_is_finished_when_the_input_closes() {
    let lines = answers(&["--variant", &huge_board(), "--memory", "1KB"], "go depth 11");
    let [notice, .., info, best] = &lines[..] else { panic!("{lines:?}") };
    assert!(
        notice.starts_with("info ")
            && info.starts_with("info depth 11 ")
            && best.starts_with("bestmove ")
    );
}

#[test]
fn an_endless_search_ends_with_the_input_or_quit() {
    let flood = format!("go infinite\n{}", "position startpos\n".repeat(5000));
    for script in ["go infinite", "go ponder", "go depth 200\nquit\ngo infinite", &flood] {
        for args in [&[][..], &["--variant", &huge_board(), "--memory", "1KB"]] {
            let lines = replies(args, script);
            assert!(matches!(&lines[..], [best] if best.starts_with("bestmove ")), "{lines:?}");
        }
    }
}

#[test]
fn lines_sent_during_a_search_take_effect_in_order() {
    let script =
        "go depth 9\nmoves a4a3\nquery p1turn\ngo depth 200\nuginewgame\nquery p1turn\nstop\n";
    let lines = replies(
        &[
            "--variant",
            &huge_board(),
            "--memory",
            "1KB",
            "--start",
            &format!("{}{}{} x", "x".repeat(22), ".".repeat(7), "o".repeat(20)),
        ],
        script,
    );
    let kinds: Vec<_> = lines
        .iter()
        .map(|line| if line.starts_with("bestmove") { "bestmove" } else { line })
        .collect();
    assert_eq!(kinds, ["bestmove", "response false", "bestmove", "response true"]);
}

#[test]
fn a_table_level_says_once_that_it_searches() {
    let lines = answers(&["--variant", &huge_board(), "--memory", "1KB"], "isready\nisready\n");
    assert!(lines[0].starts_with("info string no table, so searching instead"), "{lines:?}");
    assert_eq!(lines[1..], ["readyok"; 2]);
}

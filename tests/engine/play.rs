//! Greetings, positions, queries and scores.

use super::{answers, replies};

fn position_after(script: &str) -> String {
    let lines = answers(&[], format!("{script}\nd\n"));
    assert!(lines.iter().all(|line| !line.starts_with("info")), "{lines:?}");
    lines.iter().find_map(|line| line.strip_prefix("Position: ")).unwrap().to_owned()
}

#[test]
fn each_greeting_gets_its_own_answer() {
    let lines = answers(&[], "ugi\nuci\r\nisready\n");
    assert!(lines[0].starts_with("id name ponghauki ") && lines[1].starts_with("id author "));
    let ends: Vec<_> = lines.iter().filter(|line| line.ends_with("ok")).collect();
    assert_eq!(ends, ["ugiok", "uciok", "readyok"]);
    assert!(lines.iter().all(|line| line.trim() == line));
}

#[test]
fn every_dialect_of_position_is_read() {
    for script in [
        "position startpos moves a3b2 a1a3",
        "position fen startpos moves a3b2 moves a1a3",
        "position fen xx.oo x 0 moves a3b2 a1a3 ",
        "position\tfen  XX/./OO X moves A3B2 a1-a3\r",
        "position fen oxx.o x 2 moves",
        "position fen oxx.o x 2 moves ",
        "position startpos\nmoves a3b2\n\nmoves a1a3\nmoves",
        "moves c3b2\nuginewgame\nmoves a3b2 a1a3",
        "moves c3b2\nucinewgame\nstop\ndebug on\nmoves a3b2 a1a3",
        "\u{feff}moves a3b2 a1a3",
    ] {
        assert_eq!(position_after(script), "oxx.o x 2", "{script}");
    }
}

#[test]
fn queries_follow_the_game_to_each_kind_of_end() {
    for (position, expected) in [
        ("startpos", ["true", "false", "none"]),
        ("fen xo.xo x moves a3b2", ["false", "true", "p1win"]),
        ("fen xo.xo o moves c3b2", ["true", "true", "p2win"]),
        ("fen xx.oo x 49 moves a3b2", ["false", "true", "draw"]),
        ("fen xo.xo x 49 moves a3b2", ["false", "true", "p1win"]),
    ] {
        let script = format!("position {position}\nquery p1turn\nquery gameover\nquery result\n");
        assert_eq!(answers(&[], script), expected.map(|answer| format!("response {answer}")));
    }
}

#[test]
fn a_gui_can_ask_for_the_moves_and_the_position() {
    let script =
        "query moves\nquery fen\nposition fen xo.xo x moves a3b2\nquery moves\nquery fen\n";
    let expected = ["a3b2 c3b2", "xx.oo x 0", "none", ".oxxo o 1"];
    assert_eq!(answers(&[], script), expected.map(|answer| format!("response {answer}")));
}

#[test]
fn the_rules_come_as_json_that_the_engine_takes_back() {
    let rules = ponghauki_rules::Variant::classic().join("a3", "c3").unwrap();
    let sent = ponghauki_formats::variant::to_line(&rules.with_name("a\u{9b}b"));
    let lines = answers(&[], format!("setoption name Rules value {sent}\nquery rules\n"));
    let [line] = &lines[..] else { panic!("{lines:?}") };
    assert!(!line.contains(char::is_control), "{line:?}");
    let answer: serde_json::Value = serde_json::from_str(&line["response ".len()..]).unwrap();
    assert_eq!(answer["variant"], serde_json::from_str::<serde_json::Value>(&sent).unwrap());
    assert_eq!(answer["points"].as_array().unwrap().len(), 5);
    assert_eq!(answer["points"][1], serde_json::json!({"name": "c3", "x": 2.0, "y": 2.0}));
}

/// fastchess wants a score before each move, and motors panics on `nodes 0`.
#[test]
fn every_move_comes_with_a_score_and_some_nodes() {
    for level in ponghauki_solver::Level::ALL {
        let lines = answers(&["--level", level.name(), "--seed", "1"], "go depth 3\n".repeat(20));
        for pair in lines.windows(2).filter(|pair| pair[1].starts_with("bestmove")) {
            assert!(pair[0].starts_with("info depth "), "{level}: {pair:?}");
        }
        for fields in lines.iter().filter_map(|line| line.strip_prefix("info ")) {
            let info = ponghauki_protocol::ugi::Info::parse(fields);
            assert!(info.score.is_some() && info.nodes > Some(0), "{level}: {fields}");
        }
    }
}

#[test]
fn a_finished_game_has_no_move() {
    for level in ["random", "hard", "perfect"] {
        let script = "position fen .oxxo o\ngo\nposition fen xx.oo x 50\ngo depth 3\n";
        assert_eq!(answers(&["--level", level], script), ["bestmove (none)"; 2]);
    }
}

fn last_info(args: &[&str], script: &str) -> String {
    let lines = answers(args, format!("{script}\ngo\n"));
    let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
    let first_of_line = info.split(" pv ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(*best, format!("bestmove {first_of_line}"));
    assert!(["info depth ", " score ", " nodes "].iter().all(|part| info.contains(part)), "{info}");
    info.clone()
}

#[test]
fn mate_counts_plies_in_ugi_and_moves_in_uci() {
    for level in ["hard", "perfect"] {
        let args = ["--variant", "three-mens-morris", "--level", level];
        for (script, score) in [
            ("ugi", "mate 9"),
            ("uci", "mate 5"),
            ("ugi\nmoves b2", "mate -8"),
            ("uci\nmoves b2", "mate -4"),
        ] {
            let info = last_info(&args, script);
            assert!(info.contains(&format!("score {score} ")), "{level}: {info}");
        }
    }
}

#[test]
fn no_win_is_announced_that_the_ply_cap_cuts_off() {
    for level in ["hard", "perfect"] {
        for (cap, score) in [("8", "score cp 0 "), ("9", "score mate 9 ")] {
            let info = last_info(
                &["--variant", "three-mens-morris", "--level", level, "--max-plies", cap],
                "",
            );
            assert!(info.contains(score), "{level}: {info}");
        }
    }
}

#[test]
fn searchmoves_narrows_the_choice_at_every_level() {
    for level in ponghauki_solver::Level::ALL {
        let script = "position fen xo.xo x\ngo searchmoves a1b2 depth 4\n";
        assert_eq!(replies(&["--level", level.name()], script), ["bestmove a1b2"]);
    }
}

#[test]
fn people_get_a_board_a_count_and_help() {
    let lines = answers(&[], "d\nperft 10\ngo perft 6\nhelp\nquit\nisready\n");
    assert_eq!(lines[0], "x       x      a3      c3");
    for expected in ["Moves: a3b2 c3b2", "nodes 26", "nodes 10"] {
        assert!(lines.contains(&expected.to_owned()), "{lines:?}");
    }
    assert!(lines.last().unwrap().contains("quit"));
}

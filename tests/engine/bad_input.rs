//! A bad line gets one `info string` that names the cause, and changes nothing. A bad word in a
//! good line is reported and skipped.

use ponghauki_protocol::MAX_LINE_BYTES;

use super::{answers, huge_board};
use crate::support::{Dialogue, data};

#[track_caller]
fn assert_refused(line: &[u8], cause: &str) {
    let (before, after) = (&b"position startpos moves a3b2\n"[..], &b"\nd\nugi\n"[..]);
    let mut lines = answers(&[], [before, line, after].concat());
    let note = lines.remove(0);
    assert!(
        note.starts_with("info string ") && note.contains(cause) && note.chars().count() < 500,
        "{note}"
    );
    assert_eq!(lines, answers(&[], [before, after].concat()), "{note}");
}

#[test]
fn each_bad_line_is_named_and_changes_nothing() {
    let no_table = format!("setoption name Table value {}", data("variants/achi.json"));
    for (line, cause) in [
        ("flip", "\"flip\""),
        ("postion startpos moves c3b2 d quit", "\"postion\""),
        ("position", "startpos"),
        ("position startpos a3b2", "startpos"),
        ("position startpos moves c3b2 c1c3 a3a1", "a3a1"),
        ("position fen xxx.o x", "x must have 2"),
        ("position fen xx.o x", "4 points"),
        ("position fen xx.oo", "side to move"),
        ("position fen xx.oo x -1", "plies"),
        ("position fen xx?oo x", "'?'"),
        ("position fen xo.xo x moves a3b2 c3a3", "the game is over"),
        ("moves a1a3 z9z8", "z9"),
        ("query weather", "p1turn"),
        ("perft 99999", "deep"),
        ("perft 1000", "64 bits"),
        ("setoption Level easy", "name"),
        ("setoption name Levle value easy", "Level"),
        ("setoption name Level value brutal", "\"brutal\""),
        ("setoption name Hash value 0", "from 1"),
        ("setoption name Seed value -1", "Seed"),
        ("setoption name Variant value clasic", "classic"),
        ("setoption name Rules value {\"points\": [\"a1\"], \"egdes\": []}", "\"edges\""),
        ("setoption name Rules value {\"a\\nbestmove a1a3\": 1}", "unknown key"),
        (&no_table, "achi.json"),
    ] {
        assert_refused(line.as_bytes(), cause);
    }
}

#[test]
fn unreadable_and_enormous_lines_are_skipped() {
    assert_refused(b"moves \xff\xfe a1a3", "UTF-8");
    assert_refused(&vec![b'x'; 3 * MAX_LINE_BYTES], &MAX_LINE_BYTES.to_string());
    assert_refused(&vec![b'x'; MAX_LINE_BYTES], "unknown command");
    for start in [
        "moves ",
        "position fen ",
        "setoption name ",
        "setoption name Variant value ",
        "setoption name Table value ",
    ] {
        assert_refused((start.to_owned() + &"é".repeat(100_000)).as_bytes(), "éé");
    }
}

#[test]
fn an_unknown_word_is_reported_and_the_rest_is_obeyed() {
    for (line, clean, cause) in [
        ("go wtime 1000 btime 1000 foo", "go wtime 1000 btime 1000", "\"foo\""),
        ("go sideways searchmoves a1b2", "go searchmoves a1b2", "\"sideways\""),
        ("go depth deep", "go", "\"deep\""),
        ("go movetime searchmoves a1b2", "go searchmoves a1b2", "movetime needs a number"),
        ("go searchmoves c1c3 a1b2", "go searchmoves a1b2", "c1c3"),
        ("go searchmoves joho a1b2 depth 3", "go searchmoves a1b2 depth 3", "joho"),
        ("go searchmoves c1c3", "go", "c1c3"),
        ("joho isready", "isready", "\"joho\""),
        ("joho hoho position startpos", "position startpos", "\"joho hoho\""),
        ("isready foo", "isready", "\"foo\""),
        ("query result please", "query result", "\"please\""),
        ("quit now", "quit", "\"now\""),
    ] {
        let script = |line| format!("position fen xo.xo x\n{line}\nquery fen\n");
        let mut lines = answers(&[], script(line));
        let note = lines.remove(0);
        assert!(note.starts_with("info string ") && note.contains(cause), "{line}: {note}");
        assert_eq!(lines, answers(&[], script(clean)), "{line}");
    }
}

#[test]
fn unknown_words_are_skipped_during_a_search_too() {
    let mut engine = Dialogue::start(&["--variant", &huge_board(), "--memory", "1KB"]);
    engine.send("go infinite\njoho isready");
    assert!(engine.until("readyok").iter().any(|line| line.contains("\"joho\"")));
    assert_ne!(engine.ask("stop please", "bestmove"), "(none)");
    engine.ask("go depth 200\nquit now", "bestmove");
    assert!(engine.line().contains("\"now\""));
    assert!(crate::support::wait(&mut engine.child).success());
}

#[test]
fn a_flood_of_unknown_words_gets_a_few_notes_and_a_move() {
    let junk = "foo ".repeat(200_000);
    let lines = answers(&[], format!("go {junk}\ngo searchmoves {junk}\n{junk} isready\n"));
    assert_eq!(lines.iter().filter(|line| line.starts_with("bestmove ")).count(), 2);
    assert!(lines.len() < 30 && lines[lines.len() - 1] == "readyok", "{lines:?}");
}

//! Reading PGN and `games.jsonl`, as other programs and people write them.

use std::path::Path;

use ponghauki_formats::book::{self, Form};
use ponghauki_formats::record::Records;
use ponghauki_formats::variant;
use ponghauki_rules::Variant;

use crate::support::data;

fn plain(text: &str, rules: &Variant) -> Vec<book::Opening> {
    book::read_from(text.as_bytes(), Form::Plain, rules, None).unwrap()
}

#[test]
fn pgn_files_give_the_openings_that_they_hold() {
    let classic = Variant::classic();
    for (name, openings) in [
        ("evaluation-signs", "a3b2 a1a3"),
        ("latin-1", "a3b2 a1a3"),
        ("leading-comment", "a3b2 a1a3"),
        ("moves-after-a-tag", "a3b2 a1a3\nc3b2 c1c3"),
        ("two-tags-on-a-line", "xo.ox x 0 moves a3b2"),
    ] {
        let read = book::read(Path::new(&data(&format!("books/{name}.pgn"))), &classic, None);
        assert_eq!(read.unwrap(), plain(openings, &classic), "{name}");
    }
    let unquoted = book::read(Path::new(&data("books/unquoted-fen.pgn")), &classic, None);
    assert!(unquoted.unwrap_err().to_string().contains("line 1: this tag cannot be read"));
}

#[test]
fn the_whole_import_format_is_read() {
    let numbered = variant::read(Path::new(&data("cases/numbered-points.json"))).unwrap();
    let (classic, passing) = (Variant::classic(), Variant::built_in("achi").unwrap());
    let passing = ponghauki_rules::Edit::parse("may-pass", "").unwrap().apply(&passing).unwrap();
    let words = r#"{"edges": {"left": ["top"], "right": [], "top": [], "tail": []}, "hand": 2, "mills": ["left-right"]}"#;
    let words = variant::parse(words, "words").unwrap();
    for (rules, pgn, openings) in [
        (
            &classic,
            "1.a3b2! {a [long\r\ncomment} (1. c3b2 (1. x)) 1... A1-A3$1 ; {rest\r\n*",
            "a3b2 a1a3",
        ),
        (&classic, "1 a3b2+ +/- 1…a1a3#?! =/∞ 2 . . b2a1*1.c3b2", "a3b2 a1a3 b2a1\nc3b2"),
        (
            &classic,
            "% [\r[ White\r\"\\\"A\\\" {;\\\\\" ]\r[fen\"xo.ox o\"]c3b2",
            "xo.ox o moves c3b2",
        ),
        (&classic, "[FEN \"xo.ox o\"]\n\n[FEN \"xo.ox x\"]", "xo.ox o\nxo.ox x"),
        (&classic, "a3b2 { book } a1a3 ½-½ c3b2 {\n%not the end\n} c1c3 1-0", "a3b2\nc3b2 c1c3"),
        (&numbered, "1 0-2 1-0 [Event \"?\"] 1. 1-2 *", "0-2\n1-2"),
        (&words, "1. left top 2. right:top! *", "left top right:top"),
        (&passing, "1. b2 -- 2. a1", "b2 pass a1"),
    ] {
        let read = book::read_from(pgn.as_bytes(), Form::Pgn, rules, None);
        assert_eq!(read, Ok(plain(openings, rules)), "{pgn}");
    }
}

#[test]
fn a_pgn_that_cannot_be_read_is_refused_with_its_line() {
    for (pgn, fault) in [
        ("\r\n1. a3b2 {open", "line 2: a { or ("),
        ("\r1. a3b2 (c3b2\n[Event \"?\"] *)", "line 2: a { or ("),
        ("1. a3b2 {open *\n[Event \"?\"]\n{shut} *", "line 1: a { or ("),
        ("\n1. a3b2 ) *", "line 2: this ) closes nothing"),
        ("\n\n[White \"A \"B\"\"]", "line 3: this tag"),
        ("[White \"A]", "line 1: a quote"),
        ("\n[FEN \"xxx\"]\n\n*", "line 2: \"xxx\" is no position"),
        ("\n1. a3b2 hello *", "line 2: \"hello\""),
    ] {
        let read = book::read_from(pgn.as_bytes(), Form::Pgn, &Variant::classic(), None);
        assert!(
            read.as_ref().is_err_and(|it| it.to_string().starts_with(fault)),
            "{pgn}: {read:?}"
        );
    }
    let misnamed = book::read_from(&b"[Event \"?\"]"[..], Form::Plain, &Variant::classic(), None);
    assert!(misnamed.unwrap_err().message.contains(".pgn"));
}

fn fault_in(records: &[u8]) -> String {
    Records::new(records, &Variant::classic()).find_map(Result::err).unwrap().to_string()
}

#[test]
fn a_malformed_key_of_a_record_is_named_with_its_line() {
    let keys = r#""x": "A", "o": "B", "position": "startpos", "moves": ["a3b2"], "result": "p1win", "reason": "time""#;
    for (key, value) in [
        ("barred", "true"),
        ("barred", r#"["red"]"#),
        ("swiss_round", r#""one""#),
        ("details", r#"["a", "b", "c"]"#),
        ("date", "7"),
        ("time_controls", r#""90+2""#),
        ("times", r#"{"x": 3}"#),
        ("times", "[1, 2]"),
        ("times", "[-1]"),
        ("scores", r#"["good"]"#),
        ("depths", "[1.5]"),
        ("first_losing_ply", "2"),
    ] {
        let fault =
            fault_in(format!("{{{keys}, \"own\": 1}}\n{{{keys}, \"{key}\": {value}}}").as_bytes());
        assert!(fault.starts_with("line 2") && fault.contains(&format!("in \"{key}\"")), "{fault}");
    }
}

#[test]
fn a_picture_is_no_record_and_a_record_in_latin_1_is_told_so() {
    assert!(fault_in(b"\x89PNG\r\n\x1a\n").contains("this is not a games.jsonl"));
    assert!(fault_in(b"{\"x\": \"Ren\xe9e\"}").contains("UTF-8"));
}

#[test]
fn a_record_that_went_through_a_data_frame_keeps_its_numbers() {
    let line = r#"{"x": "A", "o": "B", "position": "startpos", "moves": "a3b2", "result": "p1win", "reason": "time",
        "game": 3.0, "book_plies": null, "first_losing_ply": 1.0, "depths": [4.0]}"#.replace('\n', "");
    let record = Records::new(line.as_bytes(), &Variant::classic()).next().unwrap().unwrap();
    assert_eq!(
        (record.number, record.first_losing_ply, record.move_info[0].depth),
        (Some(3), Some(1), Some(4))
    );
}

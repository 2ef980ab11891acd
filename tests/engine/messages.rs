//! The typed messages read what they write.

use ponghauki_protocol::ugi::{Dialect, Info, InfoScore, Reply, Request};

#[test]
fn requests_round_trip() {
    for line in [
        "ugi",
        "uci",
        "isready",
        "uginewgame",
        "ucinewgame",
        "stop",
        "ponderhit",
        "quit",
        "d",
        "help",
        "perft 3",
        "debug off",
        "query result",
        "query rules",
        "moves a3b2 a1a3",
        "position startpos",
        "position fen xx.oo x 0 moves a3b2",
        "setoption name Move Overhead value 5",
        "setoption name Rules",
        "go",
        "go p1time 1 p2time 2 p1inc 3 p2inc 4 movestogo 5 movetime 6 depth 7 nodes 8 mate 9 infinite ponder searchmoves a3b2 b2",
    ] {
        assert_eq!(Request::parse(line, &mut Vec::new()).unwrap().to_string(), line);
    }
}

#[test]
fn replies_round_trip_and_tolerate_other_engines() {
    for line in [
        "id name A B",
        "option name Move Overhead type spin default 1 min 0 max 9",
        "option name Style type combo default Very Solid var Very Solid var Risky",
        "option name Book type string default <empty>",
        "ugiok",
        "uciok",
        "readyok",
        "response p1win",
        "response a3b2 c3b2",
        "info string a b",
        "info depth 1",
        "bestmove a3b2",
        "bestmove (none)",
    ] {
        assert_eq!(Reply::parse(&format!(" {line} \r")).unwrap().to_string(), line);
    }
    assert_eq!(Reply::parse("bestmove a3b2 ponder a1a3"), Some(Reply::BestMove(Some("a3b2"))));
    assert_eq!(Reply::parse("thinking..."), None);
}

#[test]
fn requests_take_the_spelling_of_uci() {
    let uci =
        |line| Request::parse(line, &mut Vec::new()).unwrap().spelled(Dialect::Uci).to_string();
    assert_eq!(uci("go p1time 1 p2time 2 p1inc 3 p2inc 4"), "go wtime 1 btime 2 winc 3 binc 4");
    assert_eq!(uci("position startpos moves pass a1 pass"), "position startpos moves 0000 a1 0000");
    assert_eq!(uci("go searchmoves a1 pass"), "go searchmoves a1 0000");
    assert_eq!(Reply::parse("bestmove 0000"), Some(Reply::BestMove(Some("pass"))));
    assert_eq!([uci("ugi"), uci("uginewgame"), uci("stop")], ["uci", "ucinewgame", "stop"]);
}

#[test]
fn info_keeps_the_known_fields_of_any_engine() {
    let line = " multipv 2 depth 4 score cp -7 nodes 9 time 3 nps 3000 pv a3b2 a1a3";
    assert_eq!(Info::parse(line).to_string(), line);
    let odd = Info::parse("pv f1 depth x hashfull 0 score mate 3 lowerbound string depth 9");
    assert_eq!((odd.depth, odd.score), (None, Some(InfoScore::Mate(3))));
}

#[test]
fn a_value_is_checked_against_its_declaration() {
    for (details, good, bad) in [
        ("check default false", "True", "1"),
        ("spin default 1 min -5 max 5", "-5", "6"),
        ("spin default 1", "99999", "1.5"),
        ("combo default Very Solid var Very Solid var Risky", "very solid", "Very"),
        ("combo var a var b default a", "b", "b default a"),
        ("button", "", "now"),
    ] {
        let line = format!("option name A type {details}");
        let Some(Reply::Option { kind: declared, .. }) = Reply::parse(&line) else {
            panic!("{line}")
        };
        assert_eq!(declared.check(good), Ok(()), "{details}");
        assert!(declared.check(bad).unwrap_err().contains(bad), "{details}");
    }
}

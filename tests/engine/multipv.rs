//! `MultiPV`: the value of each move.

use ponghauki_protocol::ugi::{Info, InfoScore};

use super::{answers, huge_board};

/// The first move and the score of each of the last lines, whose ranks must count from 1.
fn ranking(args: &[&str], wanted: usize, script: &str) -> (Vec<(String, InfoScore)>, String) {
    let lines = answers(args, format!("setoption name MultiPV value {wanted}\n{script}\n"));
    let last = lines.iter().rposition(|line| line.starts_with("info multipv 1 ")).unwrap();
    let (best, ranked) = lines[last..].split_last().unwrap();
    let entry = |(rank, line): (u32, &String)| {
        let info = Info::parse(line);
        assert_eq!(info.multipv, Some(rank), "{lines:?}");
        (info.pv.split(' ').next().unwrap().to_owned(), info.score.unwrap())
    };
    ((1..).zip(ranked).map(entry).collect(), best["bestmove ".len()..].to_owned())
}

#[test]
fn every_level_ranks_every_move_the_best_first() {
    for level in ponghauki_solver::Level::ALL {
        let (lines, _) = ranking(&["--level", level.name()], 5, "position fen xo.xo x\ngo depth 6");
        assert_eq!(lines[0], ("a3b2".to_owned(), InfoScore::Mate(1)), "{level}");
        assert!(matches!(&lines[1..], [(other, InfoScore::Centipawns(_))] if other == "a1b2"));
    }
}

#[test]
fn the_table_gives_the_values_that_analyze_does() {
    let args = ["--variant", "three-mens-morris"];
    let (lines, best) = ranking(&args, 99, "go");
    let analysis = crate::support::json(&[&["analyze"], &args[..]].concat());
    assert_eq!((lines.len(), &lines[0].0), (9, &best));
    for expected in analysis["moves"].as_array().unwrap() {
        let score = match (expected["value"].as_str(), expected["plies"].as_i64()) {
            (Some("win"), Some(plies)) => InfoScore::Mate(plies),
            (_, Some(plies)) => InfoScore::Mate(-plies),
            (_, None) => InfoScore::Centipawns(0),
        };
        assert!(lines.contains(&(expected["move"].as_str().unwrap().to_owned(), score)));
    }
}

#[test]
fn a_search_gives_that_many_lines_and_keeps_to_searchmoves() {
    let (lines, best) = ranking(&["--variant", &huge_board(), "--memory", "1KB"], 3, "go depth 4");
    let points = |(_, score): &(_, _)| if let InfoScore::Centipawns(cp) = *score { cp } else { 0 };
    assert!(lines.len() == 3 && lines.iter().rev().is_sorted_by_key(points), "{lines:?}");
    assert!(lines[0].0 == best && lines[1].0 != best && lines[1].0 != lines[2].0, "{lines:?}");
    let (lines, _) = ranking(&["--variant", "achi"], 5, "go searchmoves a1 b2");
    assert_eq!(lines.len(), 2);
}

#[test]
fn one_line_has_no_rank() {
    let lines =
        answers(&[], "setoption name MultiPV value 2\nsetoption name multipv value 1\ngo\n");
    assert!(lines.len() == 2 && lines[0].starts_with("info depth "), "{lines:?}");
}

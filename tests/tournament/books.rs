//! Openings from recorded games and from chance, and books under rules of every kind.

use std::collections::HashSet;

use ponghauki_formats::book::{self, Form};
use ponghauki_formats::pgn;
use ponghauki_formats::record::{Record, RecordWriter};
use ponghauki_lab::strategies::variant_games;
use ponghauki_rules::Variant;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Desk, assert_holds, quoted};
use crate::support::{data, seeded};

const DUEL: &str = "match --engine level:easy --engine level:random";

fn openings(records: &[Value]) -> Vec<String> {
    let opening = |record: &Value| {
        let plies = record["book_plies"].as_u64().unwrap_or(0) as usize;
        json!([record["position"], record["moves"].as_array().unwrap()[..plies]]).to_string()
    };
    records.iter().map(opening).collect()
}

#[test]
fn a_run_s_own_files_give_its_openings_again() {
    for made in ["drawn", "random:5"] {
        let desk = Desk::new();
        desk.succeed(&format!("{DUEL} --variant shisima --openings {made} --games 20 --out first"));
        for file in ["games.pgn", "games.jsonl"] {
            desk.succeed(&format!(
                "{DUEL} --variant shisima --openings first/{file} --games 20 --out {file}"
            ));
            assert_eq!(
                openings(&desk.records(file)),
                openings(&desk.records("first")),
                "{made} {file}"
            );
        }
    }
}

#[test]
fn games_from_the_start_give_their_first_plies_once_each() {
    let desk = Desk::new();
    desk.succeed(&format!("{DUEL} --games 6000 --out first"));
    assert!(desk.read("first/games.pgn").len() > 1 << 20, "such a book has no limit of size");
    let read =
        |file: &str, plies| book::read(&desk.path(file), &Variant::classic(), plies).unwrap();
    let usual = read("first/games.pgn", None);
    assert_eq!(usual, read("first/games.jsonl", None));
    assert_eq!(usual.iter().map(|it| it.moves.len()).max(), Some(8));
    assert_eq!(read("first/games.pgn", Some(1)).len(), 2);
    desk.succeed(&format!("{DUEL} --openings first/games.pgn --book-plies 3 --games 2 --out next"));
    assert_eq!(desk.records("next")[0]["book_plies"], 3);
    desk.assert_refused(
        &format!("{DUEL} --openings first/games.pgn --variant achi"),
        &["games.pgn: line"],
    );
    desk.assert_refused(&format!("{DUEL} --openings first/settings.json"), &["not a games.jsonl"]);
    desk.assert_refused(&format!("{DUEL} --book-plies 3"), &["needs a book"]);
}

#[test]
fn black_s_move_is_numbered_again_after_a_comment_or_a_mark() {
    let desk = Desk::new();
    desk.write("book.txt", "a3b2");
    desk.succeed("match --engine level:random --engine level:perfect --openings book.txt --seed 1 --tc 1:30+2 --out run");
    let pgn = desk.read("run/games.pgn").replace('\n', " ");
    assert_holds(&pgn, &["1. a3b2 {book} 1... a1a3 2. ", "$4 3... ", "[TimeControl \"90+2\"]"]);
    assert!(!pgn.contains("????"));
}

#[test]
fn random_openings_differ_and_need_no_table() {
    let (desk, board) = (Desk::new(), quoted(&[&data("boards/grid-7x7-20.json")]));
    let line = format!("{DUEL} --variant {board} --max-plies 8 --depth 1 --games 40 --seed 1");
    desk.succeed(&format!("{line} --openings random:6 --out run"));
    let (records, all) = (desk.records("run"), openings(&desk.records("run")));
    assert!(
        records.iter().all(|it| it["book_plies"] == 6) && all.chunks(2).all(|it| it[0] == it[1])
    );
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 20);
    for (openings, part) in
        [("random", "random:8"), ("random:0", "1 to 200"), ("random:8", "use fewer")]
    {
        desk.assert_refused(&format!("{line} --openings {openings}"), &[part]);
    }
}

#[test]
fn drawn_openings_keep_to_the_memory_of_a_table_in_passing() {
    let (desk, board) = (Desk::new(), quoted(&[&data("boards/grid-5x5-11.json")]));
    desk.assert_refused(
        &format!("{DUEL} --variant {board} --openings drawn"),
        &["128", "--memory", "random:"],
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_game_under_any_rules_is_a_book_in_every_form(mut game in variant_games()) {
        while game.outcome().is_some() && game.undo().is_some() {}
        prop_assume!(game.outcome().is_none());
        let (rules, first, played) = (game.variant().clone(), game.positions()[0], game.played().to_vec());
        let mut record = Record::new(Default::default(), game);
        record.book_plies = played.len();
        let (mut as_pgn, mut as_record) = (Vec::new(), Vec::new());
        pgn::write(&mut as_pgn, &record).unwrap();
        RecordWriter::new(&rules).write(&mut as_record, &record).unwrap();
        let as_line = format!("{} {}", rules.position_text(first), rules.moves_text(&played));
        for (bytes, form) in [(as_pgn, Form::Pgn), (as_record, Form::Records), (as_line.into(), Form::Plain)] {
            let text = String::from_utf8_lossy(&bytes);
            let read = book::read_from(&bytes[..], form, &rules, None).map_err(|why| TestCaseError::fail(format!("{why}: {text}")))?;
            prop_assert_eq!((read[0].position, &read[0].moves), (first, &played), "{}", text);
        }
    }
}

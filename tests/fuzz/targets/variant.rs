//! Variant files in any encoding: one that is accepted can be written, drawn, played and solved.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ponghauki_formats::{diagram, text, variant};
use ponghauki_fuzz::play_on;
use ponghauki_protocol::cecp::Board;
use ponghauki_rules::Game;
use ponghauki_solver::{Judge, SolveOptions, Table};

fuzz_target!(|data: &[u8]| {
    let Ok(read) = text::read_from(data).and_then(|json| variant::parse(&json, "fuzz")) else {
        return;
    };
    for written in [variant::to_line(&read), variant::to_file(&read)] {
        assert!(variant::parse(&written, "again").unwrap().plays_like(&read));
    }
    let mut game = Game::new(&read);
    play_on(&mut game, 12);
    assert!(!diagram::draw(&read, game.position()).is_empty());
    if let Ok(board) = Board::new(&read) {
        assert!(board.size().iter().all(|squares| (2..=16).contains(squares)));
    }
    if let Ok(table) = Table::solve_with(&read, &SolveOptions::default().memory(1 << 18)) {
        assert_eq!(Judge::new(&table).review(&game).unwrap().len(), game.played().len());
    }
});

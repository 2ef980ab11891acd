//! Opening books: every opening that is accepted is legal and leaves something to play.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ponghauki_formats::book::{self, Form};
use ponghauki_fuzz::GAMES;
use ponghauki_rules::Game;

fuzz_target!(|bytes: &[u8]| {
    let forms = [Form::Plain, Form::Pgn, Form::Records];
    for (variant, form) in GAMES.iter().flat_map(|variant| forms.map(|form| (variant, form))) {
        for opening in book::read_from(bytes, form, variant, None).unwrap_or_default() {
            let mut game = Game::from_position(variant, opening.position);
            opening.moves.iter().for_each(|&next| game.play(next).unwrap());
            assert_eq!(game.outcome(), None);
        }
    }
});

//! Moves, positions and edits: whatever is read can be written and read again, and played.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ponghauki_fuzz::{GAMES, play_on};
use ponghauki_rules::{Edit, Game};

fuzz_target!(|text: &str| {
    for variant in GAMES.iter() {
        if let Ok(read) = Game::new(variant).read_move(text) {
            assert_eq!(
                Game::new(variant).play_text(&variant.move_text(read).to_string()),
                Ok(read)
            );
        }
        if let Ok(read) = variant.parse_position(text) {
            assert_eq!(variant.parse_position(&variant.position_text(read).to_string()), Ok(read));
            play_on(&mut Game::from_position(variant, read), 8);
        }
        let (name, value) = text.split_once(' ').unwrap_or((text, ""));
        for edit in [Edit::Start(text.to_owned())].into_iter().chain(Edit::parse(name, value)) {
            if let Ok(edited) = edit.apply(variant) {
                assert_eq!(edited.to_draft().build().as_ref(), Ok(&edited));
                play_on(&mut Game::new(&edited), 8);
            }
        }
    }
});

//! Table files. The input edits a sound file, whose header's checksum may then be repaired so that the
//! damage gets past them. Such a table may give wrong values, but must not panic or hang.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use ponghauki_fuzz::{GAMES, play_on};
use ponghauki_rules::Game;
use ponghauki_solver::{Judge, Level, Player, SolveOptions, Table};
use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_64;

/// The header up to the symmetries, which take a byte for each point.
const FIXED_HEADER: usize = 48;
const POINTS_AT: usize = 24;
const SYMMETRIES_AT: usize = 32;
const LAYERS_AT: usize = 40;
const BYTES_PER_LAYER: usize = 72;

static SOUND: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let saved = |variant| {
        let mut sound = Vec::new();
        Table::solve(variant).unwrap().write_to(&mut sound, &SolveOptions::default()).unwrap();
        // If the format changes, the repair must follow it.
        let mut repaired = sound.clone();
        assert!(repair(&mut repaired).is_some() && repaired == sound);
        sound
    };
    GAMES.iter().map(saved).collect()
});

fn repair(file: &mut [u8]) -> Option<()> {
    let word = |at: usize| Some(u64::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let symmetries = word(POINTS_AT)?.checked_mul(word(SYMMETRIES_AT)?)?;
    let manifest = word(LAYERS_AT)?.checked_mul(BYTES_PER_LAYER)?;
    let length = symmetries.checked_add(manifest)?.checked_add(FIXED_HEADER)?;
    let (header, rest) = file.split_at_mut_checked(length)?;
    *rest.first_chunk_mut()? = xxh3_64(header).to_le_bytes();
    Some(())
}

fn exercise(table: &Table) {
    let mut game = Game::new(table.variant());
    play_on(&mut game, 10);
    _ = Judge::new(table).review(&game);
    for &position in game.positions() {
        if let Ok(moves) = table.move_values(position)
            && let Some(&(best, _)) = moves.first()
        {
            _ = Judge::new(table).best_line(
                &Game::from_position(table.variant(), position),
                best,
                64,
            );
        }
    }
    _ = table.reachable_counts(&SolveOptions::default());
    // The trapper plans long under the repetition rule, which would leave time for few runs.
    let level =
        if table.variant().repetitions().is_none() { Level::Trapper } else { Level::Perfect };
    let mut player = Player::new(level, Some(1));
    player.set_table(Some(table.clone()));
    _ = player.pick(&game);
}

fuzz_target!(|input: (u8, bool, i8, Vec<(u16, u8)>)| {
    let (game, repaired, growth, edits) = input;
    let game = usize::from(game) % GAMES.len();
    let mut bytes = SOUND[game].clone();
    bytes.resize(bytes.len().saturating_add_signed(growth.into()).max(1), 0);
    for (at, byte) in edits {
        let at = usize::from(at) % bytes.len();
        bytes[at] = byte;
    }
    if repaired {
        repair(&mut bytes);
    }
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, &bytes).unwrap();
    match Table::open(file.path(), &GAMES[game]) {
        Ok(table) if repaired => exercise(&table),
        opened => assert!(opened.is_ok() == (bytes == SOUND[game])),
    }
});

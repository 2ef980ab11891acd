//! The rule lab, as a library and as commands.

mod check;
mod compare;
mod export;
mod expressions;
mod histories;
mod levels;
mod mills;
mod odds;
mod sparse;
mod strategies;
mod summaries;
mod survey;
mod sweeps;

use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Level, Player, Table};

fn built_in(name: &str) -> Variant {
    Variant::built_in(name).unwrap()
}

fn player(level: Level, seed: u64, table: &Table) -> Player {
    let mut player = Player::new(level, Some(seed));
    player.set_table(Some(table.clone()));
    player
}

/// What `look` sees once `next` has been played.
fn after<T>(game: &mut Game, next: Move, look: impl FnOnce(&mut Game) -> T) -> T {
    game.play(next).unwrap();
    let seen = look(game);
    game.undo();
    seen
}

/// Rules under which all games together are few enough to list.
fn cut_short(variant: &Variant, plies: u32) -> Variant {
    let latest = variant.start().plies() + plies;
    variant.with_max_plies(variant.max_plies().map_or(latest, |cap| cap.min(latest)))
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

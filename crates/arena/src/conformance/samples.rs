//! The games that a program is questioned about. They are the same on every run.

use std::collections::HashSet;

use ponghauki_rules::{Game, Outcome, Position, Variant};
use ponghauki_solver::{Level, Player};

const GAMES: u64 = 200;
const LONGEST: usize = 300;
const MOST_POSITIONS: usize = 100;

fn random_games(variant: &Variant) -> impl Iterator<Item = Game> {
    (0..GAMES).map(|seed| {
        let (mut game, mut player) = (Game::new(variant), Player::new(Level::Random, Some(seed)));
        while game.played().len() < LONGEST
            && let Ok(Some(next)) = player.pick(&game)
            && game.play(next).is_ok()
        {}
        game
    })
}

/// How a game ended, and whether it had a pass and a capture.
fn kind(game: &Game) -> (Option<Outcome>, bool, bool) {
    let moves = || game.played().iter();
    (game.outcome(), moves().any(|it| it.is_pass()), moves().any(|it| !it.taken().is_empty()))
}

/// Two random games of each kind, at every stage from the start to the end. The ends come first,
/// since most mistakes are there.
pub(super) fn stages(variant: &Variant) -> Vec<Game> {
    let mut games: Vec<Game> = Vec::new();
    for game in random_games(variant) {
        if games.iter().filter(|other| kind(other) == kind(&game)).count() < 2 {
            games.push(game);
        }
    }
    let mut stages = Vec::new();
    while !games.is_empty() {
        stages.extend(games.iter().cloned());
        games.retain_mut(|game| game.undo().is_some());
    }
    stages
}

/// Games that are set up in different positions, with either side to move. Some are over.
pub(super) fn set_ups(variant: &Variant) -> Vec<Game> {
    let mut seen = HashSet::from([variant.start().with_plies(0)]);
    let mut positions: Vec<Position> = Vec::new();
    for game in random_games(variant) {
        let is_new = |position: &&Position| seen.insert(position.with_plies(0));
        positions.extend(game.positions().iter().rev().filter(is_new).take(8));
    }
    positions.truncate(MOST_POSITIONS);
    positions.into_iter().map(|first| Game::from_position(variant, first)).collect()
}

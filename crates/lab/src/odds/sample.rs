//! Odds from played games, with intervals.

use std::collections::BTreeMap;

use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{SolveError, Stopped};

use super::chances::{Ending, Odds, Sample};
use super::players::Players;

/// Fewer games say next to nothing, so they are refused unless no more were asked for.
const FEWEST_GAMES: u64 = 30;
/// A game is broken off here, since it may never end.
const MOST_PLIES: u64 = 10_000;
/// A long history slows a game down, and only a repetition rule needs it.
const LONGEST_HISTORY: usize = 512;
/// The normal quantile that leaves 2.5% on either side.
const Z: f64 = 1.959_963_984_540_054;

pub(super) fn play(variant: &Variant, players: &mut Players) -> Result<Odds, SolveError> {
    let (mut game, mut counts) = (Game::new(variant), BTreeMap::new());
    let (mut games, mut broken_off) = (0, 0.0);
    while games < players.options.games {
        let plies = match play_one(&mut game, players) {
            Err(SolveError::Stopped(Stopped::OutOfWork)) if games >= FEWEST_GAMES => break,
            plies => plies?,
        };
        games += 1;
        match game.outcome() {
            Some(end) => counts.entry(plies).or_insert(Ending::on_ply(plies)).add(end.winner, 1.0),
            None => broken_off += 1.0,
        }
    }
    // The totals are taken from whole numbers, so that they show no rounding.
    let (mut odds, count) =
        (Odds::from_endings(counts.into_values().collect(), broken_off), games as f64);
    for ending in &mut odds.endings {
        for chance in [&mut ending.x_wins, &mut ending.o_wins, &mut ending.draws] {
            *chance /= count;
        }
    }
    let interval = |seen: f64| wilson(seen, count, -Z)..=wilson(seen + odds.unfinished, count, Z);
    let [x_wins, o_wins, draws] =
        [odds.x_wins, odds.o_wins, odds.draws - odds.unfinished].map(interval);
    Ok(Odds {
        sample: Some(Sample { games, seed: players.options.seed, x_wins, o_wins, draws }),
        ..odds
    })
}

/// Returns the plies played.
fn play_one(game: &mut Game, players: &mut Players) -> Result<u64, SolveError> {
    game.restart(game.variant().start());
    let mut plies = 0;
    while game.outcome().is_none()
        && plies < MOST_PLIES
        && let Some(next) = players.pick(game)?
    {
        game.play(next).expect("a player picks a legal move");
        plies += 1;
        if game.played().len() == LONGEST_HISTORY && game.variant().repetitions().is_none() {
            game.restart(game.position());
        }
    }
    Ok(plies)
}

/// One end of the interval: the lower for a negative `z`.
fn wilson(share: f64, games: f64, z: f64) -> f64 {
    let (share, pull) = (share.clamp(0.0, 1.0), z * z / games);
    let spread = z * (share * (1.0 - share) / games + pull / (4.0 * games)).sqrt();
    let end = (share + pull / 2.0 + spread) / (1.0 + pull);
    if z < 0.0 { end.clamp(0.0, share) } else { end.clamp(share, 1.0) }
}

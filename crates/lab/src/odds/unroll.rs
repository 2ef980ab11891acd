//! Exact odds under a draw rule: the chance of every state, one ply after another.
//!
//! Games that can only go on alike are merged. Under a ply cap they need just the same position.
//! Under a repetition rule they must also have seen the same positions equally often.

use ponghauki_rules::{Game, Move, Position, Variant};
use ponghauki_solver::SolveError;
use rustc_hash::FxHashMap;

use super::chances::{Ending, NEGLIGIBLE, Odds};
use super::players::Players;

/// A state and its entry in the map, with their spare capacity.
const BYTES_PER_STATE: usize = 256;
/// Histories multiply, so the widest ply is a small part of all states. Knowing that, hopeless work
/// is given up early.
const WIDE_PLIES: usize = 16;

struct State {
    position: Position,
    /// The sum of the keys of the earlier positions, so that their order is forgotten.
    history: u64,
    /// One of the games that lead here. Like the history, it is kept only for a repetition rule.
    moves: Vec<Move>,
    chance: f64,
}

pub(super) fn solve(variant: &Variant, players: &mut Players) -> Result<Odds, SolveError> {
    let (mut game, remembers) = (Game::new(variant), variant.repetitions().is_some());
    let start = State { position: variant.start(), history: 0, moves: Vec::new(), chance: 1.0 };
    let (mut states, mut places, mut endings) = (vec![start], FxHashMap::default(), Vec::new());
    while states.iter().map(|state| state.chance).sum::<f64>() > NEGLIGIBLE {
        let (mut later, mut ending) = (Vec::<State>::new(), Ending::on_ply(endings.len() as u64));
        places.clear();
        for state in &states {
            if remembers {
                go_to(&mut game, &state.moves);
            } else {
                game.restart(state.position);
            }
            if let Some(outcome) = game.outcome() {
                ending.add(outcome.winner, state.chance);
                continue;
            }
            let key = if remembers { state.position.hash_key() } else { 0 };
            let history = state.history.wrapping_add(key);
            for (next, chance) in players.policy(&game)? {
                let position = state.position.after(next);
                let place = *places.entry((position, history)).or_insert(later.len());
                if place == later.len() {
                    let moves = if remembers { [game.played(), &[next]].concat() } else { vec![] };
                    later.push(State { position, history, moves, chance: 0.0 });
                }
                later[place].chance += state.chance * chance;
            }
            let bytes_each = BYTES_PER_STATE + size_of_val(game.played());
            players.afford(
                (states.len() + later.len()) * bytes_each + 2 * size_of_val(&endings[..]),
            )?;
            if remembers {
                players.expect(WIDE_PLIES * later.len())?;
                players.multiply(8 * game.played().len() as u64)?;
            }
        }
        endings.push(ending);
        states = later;
    }
    Ok(Odds::from_endings(endings, 0.0))
}

/// Neighbours in a list of states mostly share their beginning, so this takes few moves.
fn go_to(game: &mut Game, moves: &[Move]) {
    let shared = game.played().iter().zip(moves).take_while(|(a, b)| a == b).count();
    while game.played().len() > shared {
        game.undo();
    }
    for &next in &moves[shared..] {
        game.play(next).expect("these moves have been played before");
    }
}

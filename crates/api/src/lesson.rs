//! Choosing the positions of a lesson from a solved game.

use ponghauki_rules::{Game, Move, Position, Variant};
use ponghauki_solver::{
    Graph, Judge, Level, Limits, Player, PositionIndex, SolveError, SolveOptions, Value,
};
use serde::Serialize;
use ts_rs::TS;

use crate::limits;

const EXERCISES_FOR_A_TASK: usize = 3;
/// The random games that stand for a game too large to list, and the plies of each.
const SAMPLE_GAMES: usize = 300;
const SAMPLE_PLIES: usize = 60;

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    /// Find a move that does not lose.
    Avoid,
    /// Find a move that wins.
    Spring,
}

impl Task {
    /// Lower for a choice that teaches better, and `None` unless some moves are right and some
    /// wrong. A trap is plainest when it closes soon, and when no win distracts from it.
    fn difficulty(self, moves: &[(Move, Value)]) -> Option<(bool, u32)> {
        let values = || moves.iter().map(|&(_, value)| value);
        let (best, worst) = (values().max()?, values().min()?);
        match (self, best, worst) {
            (Self::Avoid, _, Value::Loss(plies)) if best.sign() >= 0 => {
                Some((best != Value::Draw, plies))
            }
            (Self::Spring, Value::Win(plies), _) if worst.sign() <= 0 => Some((false, plies)),
            _ => None,
        }
    }
}

/// Positions that play can reach: all of them, or in a large game a fixed sample.
fn positions(variant: &Variant, options: &SolveOptions) -> Result<Vec<Position>, SolveError> {
    if PositionIndex::count(variant) <= limits::SOLVED_POSITIONS {
        return Ok(Graph::of(variant, options)?.states().to_vec());
    }
    let (mut player, mut sample) = (Player::new(Level::Random, Some(0)), Vec::new());
    for _ in 0..SAMPLE_GAMES {
        let mut game = Game::new(variant);
        while game.played().len() < SAMPLE_PLIES
            && let Some(choice) = player.choose(&game, &Limits::casual(), &mut ())?
        {
            sample.push(game.position());
            game.play(choice.chosen).expect("a player's move is legal");
        }
    }
    Ok(sample)
}

/// A few positions for each task, all of which play can reach, as games that begin there.
pub fn exercises(
    judge: &mut Judge,
    options: &SolveOptions,
) -> Result<Vec<(Task, Game)>, SolveError> {
    let table = judge.table().clone();
    let variant = table.variant();
    let mut candidates = [(Task::Avoid, Vec::new()), (Task::Spring, Vec::new())];
    for position in positions(variant, options)? {
        let moves = table.move_values(position)?;
        options.spend(moves.len() as u64)?;
        for (task, found) in &mut candidates {
            found.extend(task.difficulty(&moves).map(|difficulty| (difficulty, position)));
        }
    }
    let (mut exercises, mut moves) = (Vec::new(), Vec::new());
    for (task, mut found) in candidates {
        found.sort_by_key(|&(difficulty, _)| difficulty);
        // Neighbours in the order of play are mirror images or nearly alike, so spread out.
        let easiest = found.iter().take_while(|candidate| candidate.0 == found[0].0).count();
        let stride = (easiest / EXERCISES_FOR_A_TASK).max(1);
        for &(_, position) in found.iter().step_by(stride).take(EXERCISES_FOR_A_TASK) {
            // The table knows nothing of the draw rules, which may take the point out of it.
            let game = Game::from_position(variant, position);
            if judge.moves(&game, &mut moves)? && task.difficulty(&moves).is_some() {
                exercises.push((task, game));
            }
        }
    }
    Ok(exercises)
}

//! Counterexamples that are too long for a search of all games.
//!
//! A repetition rule changes a value when the winner's best line leads through a position that one
//! more visit would draw. So the games built here visit such positions first, as often as allowed.

use std::collections::VecDeque;

use ponghauki_rules::{Game, Position};
use ponghauki_solver::{Graph, SolveOptions, Value};

use super::Proof;
use super::tester::Tester;
use crate::LabError;

const GAMES_PER_SUSPECT: usize = 12;
const PLIES_OF_BEST_LINE: usize = 4;

/// Gives the proof any shorter counterexample that it finds on the way to `suspect`, which is on
/// the first ply that it can stand.
pub(super) fn try_detours(
    tester: &mut Tester,
    suspect: Position,
    proof: &mut Proof,
    options: &SolveOptions,
) -> Result<(), LabError> {
    let (variant, budget) = (tester.variant, options.current_budget());
    let times = variant.repetitions().unwrap_or(0);
    if u64::from(suspect.plies() - variant.start().plies()) >= proof.shortest() {
        return Ok(());
    }
    // The suspect itself as the detour ends the game by repetition.
    let mut plans = VecDeque::from([vec![], vec![suspect]]);
    'plans: for _ in 0..GAMES_PER_SUSPECT {
        let Some(detours) = plans.pop_front() else { break };
        let mut game = Game::new(variant);
        for &detour in &detours {
            while game.occurrences(detour) + 1 < times {
                if !go_to(&mut game, detour, suspect, options)? {
                    continue 'plans;
                }
            }
        }
        let is_there = detours.is_empty() && suspect == variant.start();
        if !is_there && !go_to(&mut game, suspect, suspect, options)?
            || game.played().len() as u64 >= proof.shortest()
        {
            continue;
        }
        if let Some(found) = tester.counterexample(&game, &budget)? {
            proof.counterexample = Some(found);
            continue;
        }
        for _ in 0..PLIES_OF_BEST_LINE {
            let decisive =
                tester.judged(&game, &budget)?.into_iter().filter(|it| it.1 != Value::Draw);
            let Some((best, _)) = decisive.max_by_key(|it| it.1) else { break };
            game.play(best).expect("the judge listed this move");
            if game.outcome().is_none() {
                plans.push_back([&detours[..], &[game.position()]].concat());
            }
        }
    }
    Ok(())
}

/// Plays the fewest moves, one at least, that lead to `target` and leave `suspect` a last visit.
/// Returns whether there are any.
fn go_to(
    game: &mut Game,
    target: Position,
    suspect: Position,
    options: &SolveOptions,
) -> Result<bool, LabError> {
    let (variant, mut graph) = (game.variant().clone(), Graph::new());
    let visits =
        |position: Position| game.occurrences(position) + 1 + u32::from(position.repeats(suspect));
    let is_open = |position: Position| {
        position.repeats(target) || Some(visits(position)) < variant.repetitions()
    };
    // All later positions are on ply 1, so the first differs from a return to it.
    graph.add(game.position().with_plies(2 * game.position().plies().min(1)));
    while let Some(&position) = graph.next_open() {
        let moves = variant.moves(position).map(|next| (next, position.after(next).with_plies(1)));
        graph.expand(None, moves.filter(|&(_, child)| is_open(child)), options)?;
        if let Some(node) = graph.node(&target.with_plies(1)) {
            return Ok(graph.path(node).into_iter().all(|next| game.play(next).is_ok()));
        }
    }
    Ok(false)
}

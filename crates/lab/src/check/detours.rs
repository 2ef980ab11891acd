//! Counterexamples that are too long for a search of all games.
//!
//! A repetition rule changes a value when the winner's best line leads through a position that one
//! more visit would draw. So the games built here visit such positions first, as often as allowed.

use std::collections::VecDeque;

use ponghauki_rules::{Game, Position};
use ponghauki_solver::{Budget, Graph, SolveOptions, Value};

use super::proof::Proof;
use super::tester::Tester;
use crate::error::LabError;

const GAMES_PER_SUSPECT: usize = 24;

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
        for more in obstacles(tester, game, &budget)? {
            plans.push_back([&detours[..], &more].concat());
        }
    }
    Ok(())
}

/// Along the best line from the game's position, the sets of positions that it could not do without:
/// the next ones, and the later ones where the winner would be left with a slower win.
fn obstacles(
    tester: &mut Tester,
    mut game: Game,
    budget: &Budget,
) -> Result<Vec<Vec<Position>>, LabError> {
    let (first, mut sets) = (game.played().len(), Vec::new());
    loop {
        let mut moves = tester.judged(&game, budget)?;
        moves.retain(|&(_, value)| value != Value::Draw);
        let best = moves.iter().max_by_key(|it| it.1).filter(|it| it.1.plies() > Some(1));
        let Some(&(next, best)) = best else { return Ok(sets) };
        let has_slower_win = moves.iter().any(|&(_, value)| Value::Draw < value && value < best);
        if has_slower_win || game.played().len() == first {
            let fastest = moves.iter().filter(|it| it.1 == best);
            sets.push(fastest.map(|it| game.position().after(it.0)).collect());
        }
        game.play(next).expect("the judge listed this move");
    }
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

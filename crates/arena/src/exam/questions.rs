//! Choosing the positions of an exam.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ponghauki_rules::{Game, Position};
use ponghauki_solver::{Judge, TableError};
use ponghauki_standings::Question;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use super::Exam;

/// How many moves are played in search of positions: these, and some more for each that is wanted.
const SEARCHED_MOVES: (usize, usize) = (20_000, 50);
const LONGEST_GAME: usize = 60;
/// The share of moves that may be mistakes. Purely random games would end too soon to pass through
/// long wins, and faultless ones would never leave the draws.
const CARELESS_SHARE: f64 = 0.25;

/// Different positions, shared evenly among the bands of depth, and within each among its depths.
pub(super) fn choose(exam: &Exam) -> Result<Vec<Question>, TableError> {
    let mut rng = StdRng::seed_from_u64(exam.seed);
    let mut candidates = candidates(exam, &mut rng)?;
    candidates.shuffle(&mut rng);
    interleave(&mut candidates, |question| question.depth);
    interleave(&mut candidates, |question| *question.depth_band().end());
    let (mut judge, mut moves, mut chosen) = (Judge::new(&exam.table), Vec::new(), Vec::new());
    judge.set_budget(exam.budget.fork());
    for question in candidates {
        if chosen.len() == exam.positions || exam.budget.is_cancelled() {
            break;
        }
        // Where a draw rule changes which moves are right, a bot could be right and be marked wrong.
        let proven =
            judge.moves(&Game::from_position(&exam.variant, question.position), &mut moves)?;
        let judged = Question::new(question.position, &moves);
        if proven && judged.is_some_and(|it| it.right == question.right) {
            chosen.push(question);
        }
    }
    Ok(chosen)
}

/// The questions that some games pass through, each on the earliest ply on which it was met.
fn candidates(exam: &Exam, rng: &mut StdRng) -> Result<Vec<Question>, TableError> {
    let (mut game, mut found) = (Game::new(&exam.variant), Vec::<Question>::new());
    let (mut places, mut moves) = (HashMap::<Position, usize>::new(), Vec::new());
    let steps = SEARCHED_MOVES.0 + SEARCHED_MOVES.1 * exam.positions;
    for _ in (0..steps).take_while(|_| !exam.budget.is_cancelled()) {
        if game.outcome().is_some() || game.played().len() == LONGEST_GAME {
            game.restart(exam.variant.start());
        }
        let position = game.position();
        moves.clear();
        for next in game.moves() {
            moves.push((next, exam.table.entry(position.after(next))?.of_move()));
        }
        let question = Question::new(position, &moves);
        let careful = question.as_ref().filter(|_| !rng.random_bool(CARELESS_SHARE));
        let next = careful.and_then(|it| it.right.choose(rng).copied());
        let Some(next) = next.or_else(|| moves.choose(rng).map(|it| it.0)) else { break };
        game.play(next).expect("it is one of the legal moves");
        let Some(question) = question else { continue };
        match places.entry(position.with_plies(0)) {
            Entry::Vacant(place) => {
                place.insert(found.len());
                found.push(question);
            }
            Entry::Occupied(place) if position.plies() < found[*place.get()].position.plies() => {
                found[*place.get()] = question;
            }
            Entry::Occupied(_) => {}
        }
    }
    Ok(found)
}

/// Puts the first of each group first, then the second of each, and so on.
fn interleave(questions: &mut [Question], group: impl Fn(&Question) -> u32) {
    let mut counts = HashMap::new();
    questions
        .sort_by_cached_key(|it| *counts.entry(group(it)).and_modify(|n| *n += 1).or_insert(0));
}

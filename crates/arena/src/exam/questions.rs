//! Choosing the positions of an exam.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ponghauki_rules::{Game, Position, Variant};
use ponghauki_solver::{Budget, Judge, Level, Limits, Player, Table, TableError};
use ponghauki_standings::Question;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

use crate::seed::interleave;

/// How many moves are played in search of positions: these, and some more for each that is wanted.
const SEARCHED_MOVES: (usize, usize) = (20_000, 50);
const LONGEST_GAME: usize = 60;
/// The share of moves that may be mistakes. Purely random games would end too soon to pass through
/// long wins, and faultless ones would never leave the draws.
const CARELESS_SHARE: f64 = 0.25;
/// Questions come first in which no more than one of so many moves is right.
const GUESSED_ONE_IN: usize = 3;
/// For each question that is wanted, how many are tried on the search, and with how many nodes.
const TRIES_FOR_EACH: usize = 30;
const MOST_NODES: u64 = 10_000;
/// The search follows threats for about this many plies beyond its depth.
const SEEN_BEYOND_DEPTH: u32 = 2;

/// Different positions, shared evenly among the bands of depth.
pub(super) fn choose(
    variant: &Variant,
    table: &Table,
    wanted: usize,
    seed: u64,
    budget: &Budget,
) -> Result<Vec<Question>, TableError> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut candidates = candidates(variant, table, wanted, &mut rng, budget)?;
    candidates.shuffle(&mut rng);
    let legal = |it: &Question| variant.moves(it.position).count();
    candidates.sort_by_cached_key(|it| (it.band(), it.right.len() * GUESSED_ONE_IN > legal(it)));
    let share = wanted.div_ceil(Question::DEEPEST_BAND as usize);
    for band in candidates.chunk_by_mut(|a, b| a.band() == b.band()) {
        let mut found = 0;
        for at in 0..band.len().min(share * TRIES_FOR_EACH) {
            if found < share && !budget.is_cancelled() && misleads(variant, &band[at], budget)? {
                band[found..=at].rotate_right(1);
                found += 1;
            }
        }
    }
    interleave(&mut candidates, |it| it.band().into());
    let (mut judge, mut moves, mut chosen) = (Judge::new(table), Vec::new(), Vec::new());
    judge.set_budget(budget.fork());
    for question in candidates {
        if chosen.len() == wanted || budget.is_cancelled() {
            break;
        }
        // Where a draw rule changes which moves are right, a bot could be right and be marked wrong.
        let proven = judge.moves(&Game::from_position(variant, question.position), &mut moves)?;
        let judged = Question::new(question.position, &moves);
        if proven && judged.is_some_and(|it| it.right == question.right) {
            chosen.push(question);
        }
    }
    Ok(chosen)
}

/// Whether the built-in search goes wrong at every depth that falls short of the question's band.
/// Where it does not, rules of thumb find the move, and the question tells no depths apart.
fn misleads(variant: &Variant, question: &Question, budget: &Budget) -> Result<bool, TableError> {
    let (mut player, mut limits) = (Player::new(Level::Hard, Some(0)), Limits::default());
    player.set_budget(budget.fork());
    player.set_hash(1);
    let game = Game::from_position(variant, question.position);
    for depth in 1..question.band().saturating_sub(SEEN_BEYOND_DEPTH) {
        (limits.depth, limits.nodes) = (Some(depth), Some(MOST_NODES));
        let choice = player.choose(&game, &limits, &mut ())?;
        if choice.is_none_or(|it| question.right.contains(&it.chosen)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The questions that some games pass through, each on the earliest ply on which it was met.
fn candidates(
    variant: &Variant,
    table: &Table,
    wanted: usize,
    rng: &mut StdRng,
    budget: &Budget,
) -> Result<Vec<Question>, TableError> {
    let (mut game, mut found) = (Game::new(variant), Vec::<Question>::new());
    let (mut places, mut moves) = (HashMap::<Position, usize>::new(), Vec::new());
    let steps = SEARCHED_MOVES.0 + SEARCHED_MOVES.1 * wanted;
    for _ in (0..steps).take_while(|_| !budget.is_cancelled()) {
        if game.outcome().is_some() || game.played().len() == LONGEST_GAME {
            game.restart(variant.start());
        }
        let position = game.position();
        moves.clear();
        for next in game.moves() {
            moves.push((next, table.entry(position.after(next))?.of_move()));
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

//! Where the games of a tournament begin.

use std::collections::HashSet;

use ponghauki_formats::book::Opening;
use ponghauki_rules::{Game, Position, Side, Variant};
use ponghauki_solver::{Budget, PositionIndex, Table, Value};

use crate::ArenaError;
use crate::error::require;
use crate::seed::{interleave, scramble};

/// Keeps memory flat on boards with millions of positions.
const MOST_MADE: u64 = 50_000;
const MOST_RANDOM_PLIES: u32 = 200;
/// After this many tries in a row that give no new opening, the board is taken to have no more.
const MOST_FRUITLESS_TRIES: u32 = 1_000;
/// How many moves are played in search of drawn positions of every stage, and in one game.
const SEARCHED_MOVES: (usize, usize) = (50_000, 100);

/// Where games begin. Each pair of games takes the next opening, and the list repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// The start position.
    Start,
    /// The drawn positions of the table, 50,000 at most, in an order that the seed fixes. Where
    /// stones are placed or captured, each number of them on the board gets its share.
    Drawn,
    /// These, in their order.
    Book(Vec<Opening>),
    /// This many random plies from the start, which the seed fixes. No two openings reach the same
    /// position, and there are 50,000 at most. It needs no table.
    Random(u32),
}

impl Openings {
    /// As `settings.json` has them.
    pub(super) fn summary(&self, variant: &Variant, is_staged: bool) -> String {
        match self {
            Self::Start => "start".to_owned(),
            Self::Drawn if is_staged => "drawn by stage".to_owned(),
            Self::Drawn => "drawn".to_owned(),
            Self::Random(plies) => format!("random:{plies}"),
            Self::Book(book) => {
                let mut checksum = crc32fast::Hasher::new();
                for Opening { position, moves, .. } in book {
                    let (position, moves) =
                        (variant.position_text(*position), variant.moves_text(moves));
                    checksum.update(format!("{position} {moves}\n").as_bytes());
                }
                format!("a book of {} with checksum {:08x}", book.len(), checksum.finalize())
            }
        }
    }

    /// The openings for so many pairs of games; never none. More pairs only add to the list.
    /// Drawn ones begin with those that are `staged`.
    pub(super) fn list(
        &self,
        variant: &Variant,
        table: Option<&Table>,
        staged: Vec<Position>,
        seed: u64,
        pairs: u64,
        budget: &Budget,
    ) -> Result<Vec<Opening>, ArenaError> {
        let most = pairs.min(MOST_MADE) as usize;
        let (found, if_none) = match (self, table) {
            (Self::Start, _) => return Ok(vec![variant.start().into()]),
            (Self::Book(book), _) => {
                let mut game = Game::new(variant);
                let is_playable = |opening: &Opening| {
                    game.restart(opening.position);
                    opening.moves.iter().all(|&next| game.play(next).is_ok())
                };
                require!(
                    !book.is_empty() && book.iter().all(is_playable),
                    "the book is empty or breaks the rules; read it under those of the tournament"
                );
                return Ok(book.clone());
            }
            (Self::Drawn, None) => {
                return Err(ArenaError::Setting(
                    "drawn openings need a table; solve the board".into(),
                ));
            }
            (Self::Drawn, Some(table)) => (
                drawn(table, variant, staged, seed, most, budget)?,
                "these rules have no drawn position; use other openings",
            ),
            (&Self::Random(plies), _) => {
                require!(
                    (1..=MOST_RANDOM_PLIES).contains(&plies),
                    "random openings have 1 to {MOST_RANDOM_PLIES} plies"
                );
                let found = random(variant, plies, seed, most);
                (found, "no random game lasts beyond so many plies; use fewer")
            }
        };
        // A run that is stopped plays nothing.
        require!(!found.is_empty() || budget.is_cancelled(), "{if_none}");
        Ok(found)
    }
}

fn random(variant: &Variant, plies: u32, seed: u64, most: usize) -> Vec<Opening> {
    let (mut game, mut lot) = (Game::new(variant), scramble(seed));
    let (mut found, mut reached, mut fruitless) = (Vec::new(), HashSet::new(), 0);
    while found.len() < most && fruitless < MOST_FRUITLESS_TRIES {
        game.restart(variant.start());
        (0..plies).all(|_| play_at_random(&mut game, &mut lot));
        fruitless += 1;
        if game.outcome().is_none() && reached.insert(game.position()) {
            let mut opening = Opening::from(variant.start());
            (opening.moves, fruitless) = (game.played().to_vec(), 0);
            found.push(opening);
        }
    }
    found
}

/// The drawn positions of random games, from each stage in turn; none if the game has one stage.
/// Nearly all of a table's positions belong to its last stages, so a plain sample would miss the rest.
pub(super) fn drawn_by_stage(
    table: &Table,
    variant: &Variant,
    seed: u64,
) -> Result<Vec<Position>, ArenaError> {
    let stage = |it: &Position| {
        Side::BOTH
            .iter()
            .fold(0, |key, &side| key << 16 | (it.stones(side).len() << 8 | it.lost(side)) as u64)
    };
    let (mut game, mut lot) = (Game::new(variant), scramble(seed));
    let (mut reached, mut found) = (HashSet::new(), Vec::new());
    for _ in 0..SEARCHED_MOVES.0 {
        if game.played().len() == SEARCHED_MOVES.1 || !play_at_random(&mut game, &mut lot) {
            game.restart(variant.start());
        }
        let position = game.position().with_plies(0);
        if game.outcome().is_none()
            && reached.insert(position)
            && table.value(position)? == Value::Draw
        {
            found.push(position);
        }
    }
    if table.has_all_arrangements() && found.iter().all(|it| stage(it) == stage(&found[0])) {
        return Ok(Vec::new());
    }
    found.sort_by_key(|it| (scramble(lot ^ stage(it)), scramble(lot ^ it.hash_key())));
    interleave(&mut found, stage);
    Ok(found)
}

/// Returns whether there was a move.
fn play_at_random(game: &mut Game, lot: &mut u64) -> bool {
    *lot = scramble(*lot);
    let choice = lot.checked_rem(game.moves().count() as u64);
    let next = choice.and_then(|at| game.moves().nth(at as usize));
    next.is_some_and(|next| game.play(next).is_ok())
}

/// Adds to those `found`. It steps through all positions by a stride that shares no factor with their number, which visits
/// each once and needs no list of them.
fn drawn(
    table: &Table,
    variant: &Variant,
    mut found: Vec<Position>,
    seed: u64,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Opening>, ArenaError> {
    found.truncate(most);
    if !table.has_all_arrangements() {
        return Ok(found.into_iter().map(Opening::from).collect());
    }
    let index = PositionIndex::new(variant)?;
    let size = index.size();
    // Strides near the golden section spread any run of steps evenly.
    let golden = (size as f64 * 0.618) as u64;
    let stride = (golden..).find(|&stride| gcd(stride, size) == 1).unwrap_or(1);
    let (mut number, known) = (scramble(seed) % size, HashSet::<_>::from_iter(found.clone()));
    for _ in 0..size {
        if found.len() == most || budget.is_cancelled() {
            break;
        }
        number = (number + stride) % size;
        if let Some(position) = index.position(number)
            && table.value(position)? == Value::Draw
            && variant.outcome(position, 1).is_none()
            && !known.contains(&position)
        {
            found.push(position);
        }
    }
    Ok(found.into_iter().map(Opening::from).collect())
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

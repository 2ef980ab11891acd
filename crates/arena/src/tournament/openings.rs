//! Where the games of a tournament begin.

use std::collections::HashSet;

use ponghauki_formats::book::Opening;
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Budget, PositionIndex, Table, Value};

use crate::ArenaError;
use crate::error::require;
use crate::seed::scramble;

/// Keeps memory flat on boards with millions of positions.
const MOST_MADE: u64 = 50_000;
const MOST_RANDOM_PLIES: u32 = 200;
/// After this many tries in a row that give no new opening, the board is taken to have no more.
const MOST_FRUITLESS_TRIES: u32 = 1_000;

/// Where games begin. Each pair of games takes the next opening, and the list repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Openings {
    /// The start position.
    Start,
    /// The drawn positions of the table, 50,000 at most, in an order that the seed fixes.
    Drawn,
    /// These, in their order.
    Book(Vec<Opening>),
    /// This many random plies from the start, which the seed fixes. No two openings reach the same
    /// position, and there are 50,000 at most. It needs no table.
    Random(u32),
}

impl Openings {
    /// As `settings.json` has them.
    pub(super) fn summary(&self, variant: &Variant) -> String {
        match self {
            Self::Start => "start".to_owned(),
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
    pub(super) fn list(
        &self,
        variant: &Variant,
        table: Option<&Table>,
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
                drawn(table, variant, seed, most, budget)?,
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
        for _ in 0..plies {
            lot = scramble(lot);
            let choice = lot.checked_rem(game.moves().count() as u64);
            let Some(next) = choice.and_then(|at| game.moves().nth(at as usize)) else { break };
            game.play(next).expect("it is one of the legal moves");
        }
        fruitless += 1;
        if game.outcome().is_none() && reached.insert(game.position()) {
            let mut opening = Opening::from(variant.start());
            (opening.moves, fruitless) = (game.played().to_vec(), 0);
            found.push(opening);
        }
    }
    found
}

/// Steps through all positions by a stride that shares no factor with their number, which visits
/// each once and needs no list of them.
fn drawn(
    table: &Table,
    variant: &Variant,
    seed: u64,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Opening>, ArenaError> {
    let index = PositionIndex::new(variant)?;
    let size = index.size();
    // Strides near the golden section spread any run of steps evenly.
    let golden = (size as f64 * 0.618) as u64;
    let stride = (golden..).find(|&stride| gcd(stride, size) == 1).unwrap_or(1);
    let (mut number, mut found) = (scramble(seed) % size, Vec::new());
    for _ in (0..size).take_while(|_| !budget.is_cancelled()) {
        number = (number + stride) % size;
        if let Some(position) = index.position(number)
            && table.value(position)? == Value::Draw
            && variant.outcome(position, 1).is_none()
        {
            found.push(position.into());
            if found.len() == most {
                break;
            }
        }
    }
    Ok(found)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

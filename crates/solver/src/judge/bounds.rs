//! What is known of the length of wins while some positions would draw by repetition.

use ponghauki_rules::{Game, Move, Position, Side};
use rustc_hash::FxHashMap;

use super::affected::Affected;
use crate::{Table, TableError, Value};

/// Some 25 MB.
const MOST_KNOWN: usize = 400_000;
/// Going over a history is much cheaper than making its moves.
const POSITIONS_SCANNED_IN_A_STEP: usize = 8;
const MOVES_COMPARED_IN_A_STEP: usize = 256;
/// The distance of a win that is gone.
pub(super) const NEVER: u32 = u32::MAX;

/// What is known of the plies that a position's winner needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub winner: Side,
    pub lower: u32,
    /// Whether repetition has raised `lower` above the table's distance.
    pub is_raised: bool,
    pub upper: u32,
    /// How many drawing positions there were when `upper` was proven.
    proven_with: u32,
}

/// Keeps its bounds while a game goes on, since the drawing positions then only grow in number.
#[derive(Debug, Default)]
pub(super) struct Knowledge {
    first: Option<Position>,
    played: Vec<Move>,
    /// On the board, after those moves.
    stones: usize,
    pub bounds: FxHashMap<Position, Bounds>,
    pub affected: Affected,
    /// For each drawing position and each winner, the table's least distance among it and all later.
    nearest: Vec<[u32; 2]>,
}

impl Knowledge {
    /// Takes in the positions that the game has gained, or begins anew for another game. Returns
    /// the steps that this took.
    pub fn follow(&mut self, table: &Table, game: &Game) -> Result<usize, TableError> {
        let (positions, played) = (game.positions(), game.played());
        // With no early exit, the comparison is a few vector instructions.
        let is_same_game = self.first == Some(positions[0])
            && self.played.len() <= played.len()
            && self.played.iter().zip(played).fold(true, |same, (a, b)| same & (a == b));
        let goes_on = is_same_game && self.size() < MOST_KNOWN / 2;
        let gained = &positions[if goes_on { self.played.len() + 1 } else { 0 }..];
        // No position from before a placement or a capture can stand again.
        let stones = game.position().occupied().len();
        let current = gained.iter().rev().take_while(|it| it.occupied().len() == stones).count();
        if !self.is_unhindered() && (!goes_on || current < gained.len() || stones != self.stones) {
            *self = Self::default();
        }
        for &position in &gained[gained.len() - current..] {
            if draws_on_repeat(game, position) {
                self.add_drawing(key(position), table.entry(position)?);
            }
        }
        if !goes_on {
            self.played.clear();
        }
        self.played.extend(&played[self.played.len()..]);
        (self.first, self.stones) = (Some(positions[0]), stones);
        Ok(current / POSITIONS_SCANNED_IN_A_STEP + played.len() / MOVES_COMPARED_IN_A_STEP)
    }

    /// Whether no position that would draw is a win for anybody. Then nothing else is known either.
    #[inline]
    pub fn is_unhindered(&self) -> bool {
        self.nearest.is_empty()
    }

    #[inline]
    fn size(&self) -> usize {
        self.bounds.len() + self.affected.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.size() >= MOST_KNOWN
    }

    /// Notes that the win at `position`, of which `before` was known, takes at most `plies`.
    #[inline]
    pub fn note_upper(&mut self, position: Position, before: Bounds, plies: u32) {
        let bounds = self.bounds.entry(position).or_insert(before);
        (bounds.upper, bounds.proven_with) = (plies, self.nearest.len() as u32);
    }

    /// Notes that it takes at least `plies`.
    #[inline]
    pub fn note_lower(&mut self, position: Position, before: Bounds, plies: u32) {
        let bounds = self.bounds.entry(position).or_insert(Bounds { upper: NEVER, ..before });
        (bounds.lower, bounds.is_raised) = (bounds.lower.max(plies), true);
    }

    fn add_drawing(&mut self, position: Position, value: Value) {
        let Some((winner, plies)) = winner_of(position, value) else { return };
        let gone = Bounds { winner, lower: NEVER, is_raised: true, upper: NEVER, proven_with: 0 };
        self.bounds.insert(position, gone);
        self.affected.add(position, winner, plies);
        self.nearest.push([NEVER; 2]);
        let earlier = self.nearest.iter_mut().rev().map(|nearest| &mut nearest[winner.index()]);
        earlier.take_while(|nearest| **nearest > plies).for_each(|nearest| *nearest = plies);
    }

    /// The bounds for `winner` that hold now.
    #[inline]
    pub fn of(
        &self,
        table: &Table,
        position: Position,
        winner: Side,
    ) -> Result<Bounds, TableError> {
        let mut bounds = match self.bounds.get(&position) {
            Some(&known) => known,
            None => {
                let decided = winner_of(position, table.entry(position)?);
                let (winner, plies) = decided.unwrap_or((winner, NEVER));
                Bounds { winner, lower: plies, is_raised: false, upper: plies, proven_with: 0 }
            }
        };
        // A proof only gets nearer to the end, so it meets no position that is further away.
        let since = self.nearest.get(bounds.proven_with as usize);
        if since.is_some_and(|nearest| nearest[winner.index()] < bounds.upper) {
            bounds.upper = NEVER;
        }
        if bounds.upper > bounds.lower
            && !bounds.is_raised
            && self.affected.spares(position, winner, bounds.lower)
        {
            bounds.upper = bounds.lower;
        }
        Ok(if bounds.winner == winner { bounds } else { Bounds { lower: NEVER, ..bounds } })
    }
}

/// Any ply but 0 keeps the ban on first moves away.
#[inline]
pub(super) fn key(position: Position) -> Position {
    position.with_plies(1)
}

#[inline]
pub(super) fn winner_of(position: Position, value: Value) -> Option<(Side, u32)> {
    Some((if value.sign() > 0 { position.turn() } else { !position.turn() }, value.plies()?))
}

/// Whether one more visit to `position` would draw the game by repetition.
#[inline]
pub(crate) fn draws_on_repeat(game: &Game, position: Position) -> bool {
    game.variant().repetitions().is_some_and(|limit| game.occurrences(position) + 1 >= limit)
}

/// The positions of the game that one more visit would draw, some of them more than once.
pub(crate) fn drawing_repeats(game: &Game) -> impl Iterator<Item = Position> {
    let history = if game.variant().repetitions().is_some() { game.positions() } else { &[] };
    history.iter().copied().filter(|&position| draws_on_repeat(game, position))
}

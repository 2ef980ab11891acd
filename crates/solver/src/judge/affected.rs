//! The positions whose wins repetition may hinder, found backwards from those that would draw.
//!
//! The loser is helped if any move leads to such a position, and the winner is hindered only if all
//! fastest moves do. Where there are many moves, that ends far sooner than a proof from the front.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ponghauki_rules::{Move, Position, Side, Variant};
use rustc_hash::FxHashSet;

use super::bounds::{key, winner_of};
use crate::{Table, TableError};

#[derive(Debug, Default)]
pub(super) struct Affected {
    positions: FxHashSet<Position>,
    /// For each winner, those whose parents have not been looked at, the nearest to the end first.
    pending: [BinaryHeap<Reverse<(u32, Position)>>; 2],
}

impl Affected {
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn add(&mut self, position: Position, winner: Side, plies: u32) {
        if self.positions.insert(position) {
            self.pending[winner].push(Reverse((plies, position)));
        }
    }

    /// Whether the table's win in `plies` is known to stand.
    #[inline]
    pub fn spares(&self, position: Position, winner: Side, plies: u32) -> bool {
        self.pending[winner].peek().is_none_or(|&Reverse((nearest, _))| plies <= nearest)
            && !self.positions.contains(&position)
    }

    /// Looks at the parents of one more position, and returns the look-ups that this took.
    pub fn grow(&mut self, table: &Table, winner: Side) -> Result<usize, TableError> {
        let Some(Reverse((plies, position))) = self.pending[winner].pop() else { return Ok(0) };
        let (variant, mut steps) = (table.variant(), 0);
        let mut distance = |position| {
            steps += 1;
            let decided = winner_of(position, table.entry(position)?);
            Ok::<_, TableError>(decided.filter(|it| it.0 == winner).map(|it| it.1))
        };
        'parents: for parent in parents(variant, position) {
            let Some(parent_plies) = distance(parent)? else { continue };
            if parent.turn() == winner {
                if parent_plies <= plies {
                    continue;
                }
                for child in variant.moves(parent).map(|next| key(parent.after(next))) {
                    if !self.positions.contains(&child) && distance(child)? == Some(plies) {
                        continue 'parents;
                    }
                }
            }
            self.add(parent, winner, parent_plies);
        }
        Ok(steps)
    }
}

/// Placements and captures are left out, since no position before one can stand again. A move
/// that would have closed a mill, or passed up a compulsory capture, is not legal in its parent.
fn parents(variant: &Variant, position: Position) -> impl Iterator<Item = Position> {
    let (side, gaps) = (!position.turn(), variant.points() - position.occupied());
    let flies = position.waiter().len() <= variant.flying(side);
    let slides = position.waiter().iter().flat_map(move |to| {
        let sources = if flies { gaps } else { variant.slide_sources(side, to) & gaps };
        sources.iter().map(move |from| Move::slide(from, to))
    });
    let jumps = variant.jumps_of(side).iter().filter_map(move |jump| {
        let has_landed = position.waiter().contains(jump.to) && gaps.contains(jump.from);
        has_landed.then_some(Move::slide(jump.from, jump.to))
    });
    slides.chain(jumps).chain([Move::PASS]).filter_map(move |last| {
        Some(key(position.before(last))).filter(|&parent| variant.is_legal(parent, last))
    })
}

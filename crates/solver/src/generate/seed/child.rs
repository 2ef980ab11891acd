//! Looking up many positions of a finished layer at once.

use crate::index::blocks::{Blocks, Indexer};
use crate::index::shape::KeyedBy;
use crate::store::cell::{Coding, DRAW, load};
use crate::store::solved::SolvedLayer;
use crate::{SolveError, SolveOptions};

/// How good a move is, so that the best is the greatest: none at all, then the losses from the
/// quickest on, a draw, and the wins from the slowest on.
pub(super) type Merit = u16;

pub(super) const NO_MOVE: Merit = 0;
pub(super) const DRAWING: Merit = 1 << 15;

/// That of a move to a position with this cell.
#[inline(always)]
fn merit(coding: Coding, cell: u16) -> Merit {
    let level = coding.top() - cell;
    match coding.wins(level) {
        _ if cell <= DRAW => DRAWING,
        true => level.wrapping_add(1),
        false => !level,
    }
}

/// The level of the position that a winning or losing move leads to.
#[inline(always)]
pub(super) fn level(merit: Merit) -> u16 {
    if merit < DRAWING { merit.wrapping_sub(1) } else { !merit }
}

/// The positions that a layer's moves of one kind lead to.
pub(in crate::generate) enum Child<'a> {
    /// Too few stones are left, so every such move has this merit.
    Ended(Merit),
    Solved {
        blocks: Blocks,
        solved: &'a SolvedLayer,
        merits: Box<[Merit; 256]>,
    },
}

/// Positions that wait to be looked up. Many together overlap their cache misses.
#[derive(Default)]
pub(super) struct Requests {
    /// The mover's stones, the waiter's, and the place of the merit to raise.
    pub list: Vec<(u64, u64, usize)>,
    offsets: Vec<usize>,
}

impl<'a> Child<'a> {
    pub fn new(
        solved: Option<&'a SolvedLayer>,
        coding: Coding,
        indexer: &mut Indexer,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let Some(solved) = solved else { return Ok(Self::Ended(merit(coding, coding.ended()))) };
        if solved.deepest >= DRAWING - 2 {
            return Err(SolveError::TooDeep { plies: (solved.deepest / coding.stride).into() });
        }
        let merits = Box::new(std::array::from_fn(|cell| merit(solved.coding, cell as u16)));
        Ok(Self::Solved { blocks: indexer.blocks(solved.shape, options)?, solved, merits })
    }

    pub(super) fn is_keyed_by_mover(&self) -> bool {
        matches!(self, Self::Solved { blocks, .. } if blocks.shape.keyed_by == KeyedBy::Mover)
    }

    /// Fills `row` with all positions in which the mover holds these canonical stones, if they are one block.
    pub(super) fn copy_block(&self, mover: u64, row: &mut [Merit]) -> bool {
        let Self::Solved { blocks, solved, merits } = self else { return false };
        let is_block = self.is_keyed_by_mover() && solved.coding.bytes == 1;
        if is_block {
            let block = &solved.cells()[blocks.keys.finder().find(mover) * row.len()..];
            row.iter_mut().zip(block).for_each(|(merit, &cell)| *merit = merits[usize::from(cell)]);
        }
        is_block
    }

    /// Raises each merit in `best` to those of the moves that are asked for it, and clears `requests`.
    #[inline(never)]
    pub(super) fn answer(&self, requests: &mut Requests, best: &mut [Merit]) {
        let Requests { list, offsets } = requests;
        let mut raise = |place: usize, merit| best[place] = best[place].max(merit);
        match self {
            Self::Ended(merit) => list.iter().for_each(|&(_, _, place)| raise(place, *merit)),
            Self::Solved { blocks, solved, merits } => {
                let cells = solved.cells();
                blocks.locate(list, offsets, (cells, solved.coding.bytes));
                let pairs = list.iter().map(|request| request.2).zip(&*offsets);
                if solved.coding.bytes == 1 {
                    pairs.for_each(|(place, &offset)| {
                        raise(place, merits[usize::from(cells[offset])])
                    });
                } else {
                    let cells = cells.as_chunks::<2>().0;
                    pairs.for_each(|(place, &offset)| {
                        raise(place, merit(solved.coding, load(cells[offset])))
                    });
                }
            }
        }
        list.clear();
    }
}

//! What one level does to the cells that its moves lead back to.

use std::cell::Cell;
use std::hint::select_unpredictable;

use crate::store::cell::{Coding, DRAW, load, store};

pub(super) struct Countdown {
    pub coding: Coding,
    /// The cell of a position that it decides.
    cell: u16,
    /// A win decides any open cell; a loss decides only the one whose last move it is.
    decisive: u16,
    /// For one-byte cells, what [`Countdown::count_down`] makes of each.
    updates: [(u8, bool); 256],
}

impl Countdown {
    pub fn new(coding: Coding, cell: u16) -> Self {
        let decisive = if coding.wins(coding.top() - cell) { coding.last_open - DRAW } else { 1 };
        let updates = std::array::from_fn(|same| (same as u8, false));
        let mut countdown = Self { coding, cell, decisive, updates };
        for open in DRAW + 1..=coding.last_open.min(255) {
            let (cell, decides) = countdown.count_down(open);
            countdown.updates[usize::from(open)] = (cell as u8, decides);
        }
        countdown
    }

    /// The cell after one of its moves has met the frontier, and whether that decides it.
    #[inline(always)]
    fn count_down(&self, cell: u16) -> (u16, bool) {
        let others = cell.wrapping_sub(DRAW + 1);
        let (decides, is_open) = (others < self.decisive, others < self.coding.last_open - DRAW);
        (select_unpredictable(decides, self.cell, cell - u16::from(is_open)), decides)
    }

    /// Notes one move for each of `offsets` into `cells`. Gathers at the front those that it
    /// decides, and returns their number.
    ///
    /// It has no branch that depends on a cell, so many cache misses can be under way at once.
    pub fn meet(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize {
        if self.coding.bytes == 1 {
            return gather(offsets, |offset| {
                let decides;
                (cells[offset], decides) = self.updates[usize::from(cells[offset])];
                decides
            });
        }
        let cells = cells.as_chunks_mut::<2>().0;
        gather(offsets, |offset| {
            let (cell, decides) = self.count_down(load(cells[offset]));
            cells[offset] = store(cell);
            decides
        })
    }

    /// As [`Countdown::meet`], for exits, which must come before the level's other moves. A
    /// position with no quiet move got its cell when it was seeded, and joins the frontier now.
    pub fn meet_exits(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize {
        self.meet(cells, &mut offsets.to_vec());
        match self.coding.bytes {
            1 => gather(offsets, |offset| u16::from(cells[offset]) == self.cell),
            _ => gather(offsets, |offset| load(cells.as_chunks::<2>().0[offset]) == self.cell),
        }
    }
}

/// Gathers at the front the offsets for which `is_new` says so, and returns their number.
#[inline(always)]
fn gather(offsets: &mut [usize], mut is_new: impl FnMut(usize) -> bool) -> usize {
    let (offsets, mut count) = (Cell::from_mut(offsets).as_slice_of_cells(), 0);
    let mut visit = |offset: &Cell<usize>| {
        let offset = offset.get();
        offsets[count].set(offset);
        count += usize::from(is_new(offset));
    };
    // The compiler does not unroll a loop that can panic.
    let (fours, rest) = offsets.as_chunks::<4>();
    fours.iter().for_each(|four| four.iter().for_each(&mut visit));
    rest.iter().for_each(visit);
    count
}

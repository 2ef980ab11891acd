//! What one distance does to the cells that its moves lead back to.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::progress::Meter;
use crate::batch::Batch;
use crate::contents::cell::{Coding, load, store};
use crate::expansion::{Visitor, gather};
use crate::layers::Layers;
use crate::{SolveError, Value};

pub(super) struct Distance<'a> {
    layers: &'a Layers,
    coding: Coding,
    /// The cell of a position that it decides.
    cell: u16,
    /// A win decides any open cell; a loss decides only the one whose last move it is.
    decisive: u16,
    /// For one-byte cells, what [`Distance::count_down`] makes of each.
    updates: [(u8, bool); 256],
    meter: &'a Meter<'a>,
    /// The positions of the frontier with all stones on the board, symmetric images included.
    pub counted: AtomicU64,
}

impl Visitor for Distance<'_> {
    fn cell_bits(&self) -> usize {
        8 * self.coding.bytes
    }

    fn inspect(&self, layer: usize, positions: &mut Batch) -> Result<(), SolveError> {
        if self.layers.list()[layer].is_full() {
            self.counted
                .fetch_add(positions.images.iter().map(|&images| u64::from(images)).sum(), Relaxed);
        }
        self.meter.advance(positions.len());
        Ok(())
    }

    /// It has no branch that depends on a cell, so many cache misses can be under way at once.
    fn update(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize {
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
}

impl<'a> Distance<'a> {
    pub fn new(layers: &'a Layers, coding: Coding, cell: u16, meter: &'a Meter<'a>) -> Self {
        let decisive =
            if matches!(coding.value(cell), Value::Win(_)) { coding.most_moves } else { 1 };
        let (updates, counted) =
            (std::array::from_fn(|same| (same as u8, false)), AtomicU64::new(0));
        let mut distance = Self { layers, coding, cell, decisive, updates, meter, counted };
        for open in 1..=coding.most_moves.min(255) {
            let (cell, decides) = distance.count_down(open);
            distance.updates[usize::from(open)] = (cell as u8, decides);
        }
        distance
    }

    /// The cell after one of its moves has met the frontier, and whether that decides it.
    #[inline(always)]
    fn count_down(&self, cell: u16) -> (u16, bool) {
        let lowered = cell.wrapping_sub(1);
        let decides = lowered < self.decisive;
        (
            select_unpredictable(
                decides,
                self.cell,
                cell - u16::from(lowered < self.coding.most_moves),
            ),
            decides,
        )
    }
}

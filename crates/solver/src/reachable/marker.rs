//! What one ply of the walk does with the positions that it meets.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ponghauki_rules::Position;

use crate::batch::Batch;
use crate::expansion::{Expansion, Visitor, gather};
use crate::layers::Layer;
use crate::{SolveError, SolveOptions};

/// Sees the positions of a ply before they are left, in batches of one layer.
pub(super) type Look<'a> = &'a (dyn Fn(Layer, &Batch) -> Result<(), SolveError> + Sync);

/// Sets the bits at `offsets`, gathers at the front those that were clear, and returns their number.
pub(super) fn mark(bitmap: &mut [u8], offsets: &mut [usize]) -> usize {
    gather(offsets, |offset| {
        let (byte, bit) = (&mut bitmap[offset / 8], 1 << (offset % 8));
        std::mem::replace(byte, *byte | bit) & bit == 0
    })
}

pub(super) struct Marker<'a> {
    pub expansion: &'a Expansion,
    pub options: &'a SolveOptions<'a>,
    pub look: Look<'a>,
    /// A position in which the game is drawn.
    pub drawn: Option<Position>,
    pub left: &'a AtomicU64,
}

impl Visitor for Marker<'_> {
    fn cell_bits(&self) -> usize {
        1
    }

    fn inspect(&self, layer: usize, positions: &mut Batch) -> Result<(), SolveError> {
        let (layout, variant) = (&self.expansion.blocks.layout, &self.expansion.variant);
        if let Some(drawn) = self.drawn.filter(|&drawn| layout.layers.of(drawn) == Some(layer)) {
            let sets = (drawn.mover().bits(), drawn.waiter().bits());
            positions.retain(|mover, waiter| (mover, waiter) != sets);
        }
        let layer = layout.layers.list()[layer];
        (self.look)(layer, positions)?;
        let left = self.left.fetch_add(positions.len() as u64, Relaxed);
        self.options.report(left, layout.cells() as u64);
        // A move wins only for the side that makes it.
        let beaten = layer.mover.placed + layer.mover.hand < variant.fewest(layer.turn);
        let waiter = self.expansion.steps(!layer.turn);
        if beaten || !waiter.lines.is_empty() {
            positions.retain(|_, stones| !beaten && !waiter.has_line(stones));
        }
        Ok(())
    }

    fn update(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize {
        mark(cells, offsets)
    }
}

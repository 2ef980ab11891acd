//! What the workers of one ply share: the parents' cells, under a lock for each region.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ponghauki_rules::{Blocked, Variant};

use super::countdown::Countdown;
use super::frontier::Frontier;
use crate::bits::cpu::Cpu;
use crate::generate::steps::{Pairs, Steps};
use crate::index::blocks::Blocks;
use crate::{SolveError, SolveOptions};

/// A region's cells and its next frontier.
pub(super) type Target<'a> = (&'a mut [u8], &'a mut Frontier);

pub(super) struct Ply<'a> {
    pub variant: &'a Variant,
    /// Those of the parents.
    pub blocks: &'a Blocks,
    pub steps: &'a Steps,
    /// Empty while the parents' side has stones to place.
    pub slides: &'a [Pairs],
    /// Whether some parents pass.
    pub passes: bool,
    pub options: &'a SolveOptions<'a>,
    countdown: &'a Countdown,
    regions: Vec<(Prefetcher, Mutex<Target<'a>>)>,
}

/// Asks for the cells of a region ahead of their update, which needs no lock.
#[derive(Clone, Copy)]
pub(super) struct Prefetcher {
    address: usize,
    cell_bytes: usize,
}

impl Prefetcher {
    #[inline(always)]
    pub fn fetch(self, cpu: Cpu, offset: usize) {
        cpu.prefetch(self.address + offset * self.cell_bytes);
    }
}

impl<'a> Ply<'a> {
    pub fn new(
        variant: &'a Variant,
        (blocks, steps): (&'a Blocks, &'a Steps),
        cells: &'a mut [u8],
        next: &'a mut [Frontier],
        countdown: &'a Countdown,
        options: &'a SolveOptions<'a>,
    ) -> Self {
        let (cell_bytes, is_placing) = (countdown.coding.bytes, blocks.shape.layer.mover.hand > 0);
        let locked = |target: Target<'a>| {
            (Prefetcher { address: target.0.as_ptr().addr(), cell_bytes }, Mutex::new(target))
        };
        let regions = blocks.split(cells, cell_bytes).zip(next).map(locked).collect();
        let slides = if is_placing { &[][..] } else { &steps.slides };
        let passes = variant.may_pass() || variant.blocked() == Blocked::Passes;
        Self { variant, blocks, steps, slides, passes, options, countdown, regions }
    }

    /// Whether the parent with these stones passes, in a ply in which some do. One that has no
    /// step but can capture is decided already, so either answer will do for it.
    #[inline(always)]
    pub fn can_pass(&self, mover: u64, waiter: u64) -> bool {
        self.variant.may_pass() || !self.steps.any(mover, waiter)
    }

    pub fn prefetcher(&self, region: usize) -> Prefetcher {
        self.regions[region].0
    }

    pub fn lock(&self, region: usize) -> MutexGuard<'_, Target<'a>> {
        self.regions[region].1.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn try_lock(&self, region: usize) -> Option<MutexGuard<'_, Target<'a>>> {
        self.regions[region].1.try_lock().ok()
    }

    /// Notes one move for each of `offsets`.
    #[inline(never)]
    pub fn update(
        &self,
        (cells, next): &mut Target,
        offsets: &mut [usize],
    ) -> Result<(), SolveError> {
        let decided = self.countdown.meet(cells, offsets);
        next.extend(&offsets[..decided]);
        // A move here takes a fraction of the time of a step elsewhere.
        self.options.spend(offsets.len() as u64 / 16)
    }
}

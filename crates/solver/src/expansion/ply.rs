//! What the workers of one ply share: the cells, under a lock for each region.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ponghauki_rules::Side;

use super::Expansion;
use crate::batch::Batch;
use crate::cpu::Cpu;
use crate::frontier::Frontier;
use crate::layers::MoveKind;
use crate::{SolveError, SolveOptions};

/// What a search does with the positions that it meets.
pub(crate) trait Visitor: Sync {
    /// The bits that a cell takes.
    fn cell_bits(&self) -> usize;

    /// Sees positions of the frontier in `layer`, and removes those that lead nowhere.
    fn inspect(&self, layer: usize, positions: &mut Batch) -> Result<(), SolveError>;

    /// Notes one move for each of `offsets` into `cells`. Gathers at the front those that join the
    /// next frontier, and returns their number.
    fn update(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize;
}

/// Gathers at the front the offsets for which `is_new` says so, and returns their number.
#[inline(always)]
pub(crate) fn gather(offsets: &mut [usize], mut is_new: impl FnMut(usize) -> bool) -> usize {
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

/// The moves of one kind between two layers.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub kind: MoveKind,
    pub side: Side,
    /// The layer that the search goes on to.
    pub target: usize,
}

/// A region's cells and its next frontier.
pub(super) type Target<'a> = (&'a mut [u8], &'a mut Frontier);

pub(super) struct Ply<'a> {
    pub expansion: &'a Expansion,
    pub options: &'a SolveOptions<'a>,
    pub visitor: &'a dyn Visitor,
    regions: Vec<(Prefetcher, Mutex<Target<'a>>)>,
}

/// Asks for the cells of a region ahead of their update, which needs no lock.
#[derive(Clone, Copy)]
pub(super) struct Prefetcher {
    address: usize,
    cell_bits: usize,
}

impl Prefetcher {
    #[inline(always)]
    pub fn fetch(self, cpu: Cpu, offset: usize) {
        cpu.prefetch(self.address + offset * self.cell_bits / 8);
    }
}

impl<'a> Ply<'a> {
    pub fn new(
        expansion: &'a Expansion,
        cells: &'a mut [u8],
        next: &'a mut [Frontier],
        visitor: &'a dyn Visitor,
        options: &'a SolveOptions<'a>,
    ) -> Self {
        let targets = expansion.blocks.split(cells, visitor.cell_bits()).zip(next);
        let locked = |target: Target<'a>| {
            (
                Prefetcher { address: target.0.as_ptr().addr(), cell_bits: visitor.cell_bits() },
                Mutex::new(target),
            )
        };
        Self { expansion, options, visitor, regions: targets.map(locked).collect() }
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
        let reached = self.visitor.update(cells, offsets);
        next.extend(&offsets[..reached]);
        // A move here takes a fraction of the time of a step elsewhere.
        self.options.spend(offsets.len() as u64 / 16)
    }
}

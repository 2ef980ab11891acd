//! One ply of a breadth-first search over all positions, forwards or backwards.
//!
//! Either way the stones of a position's key are those that move. So its neighbours share one
//! block, whose key is the other side's stones: symmetry is worked out once for each position, and
//! all its moves touch nearby cells.
//!
//! Workers read the frontier, address each position to that block, sort the messages by region and
//! deliver them under the region's lock. Deliveries commute, so no result depends on the threads.

mod delivery;
mod worker;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use ponghauki_rules::{Blocked, Side, Variant};
use rayon::prelude::*;

use crate::blocks::Blocks;
use crate::contents::layout::Layout;
use crate::frontier::Frontier;
use crate::layers::{MoveKind, running_totals};
use crate::steps::{Direction, Steps};
use crate::{SolveError, SolveOptions};
pub(crate) use worker::Found;
use worker::{Message, Worker};

/// About this many positions of a frontier pass through each stage together.
const BATCH: usize = 512;
/// A smaller frontier is not worth waking other threads for.
const FEWEST_SHARED: usize = 2048;

/// What a search does with the positions that it meets.
pub(crate) trait Visitor: Sync {
    /// The bits that a cell takes.
    fn cell_bits(&self) -> usize;

    /// Sees positions of the frontier in `layer`, and removes those that lead nowhere.
    fn inspect(&self, layer: usize, positions: &mut Vec<Found>) -> Result<(), SolveError>;

    /// Notes one move for each of `offsets` into `cells`. Gathers at the front those that join the
    /// next frontier, and returns their number.
    fn update(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize;
}

/// The moves of one kind between two layers.
#[derive(Clone, Copy)]
struct Link {
    kind: MoveKind,
    side: Side,
    /// The layer that the search goes on to.
    target: usize,
}

/// The moves of a variant between its blocks.
pub(crate) struct Expansion {
    pub variant: Variant,
    pub blocks: Blocks,
    steps: Vec<Steps>,
    direction: Direction,
    /// By the layer of the frontier.
    links: Vec<Vec<Link>>,
    workers: Vec<Mutex<Worker>>,
}

/// What the workers share during one ply.
struct Ply<'a> {
    expansion: &'a Expansion,
    options: &'a SolveOptions<'a>,
    visitor: &'a dyn Visitor,
    /// For each region its cells and its next frontier.
    regions: Vec<Mutex<(&'a mut [u8], &'a mut Frontier)>>,
    /// How many messages a worker gathers before it delivers them.
    mailing: usize,
}

impl Expansion {
    /// The bytes that a search of `layout` takes beside its cells: the blocks, the messages and
    /// two frontiers of a bit a cell at most.
    pub fn bytes(layout: &Layout) -> u128 {
        let messages = 3 * size_of::<Message>() * most_messages(layout);
        Blocks::bytes(layout) + messages as u128 + layout.cells() / 4
    }

    pub fn new(variant: &Variant, blocks: Blocks, direction: Direction) -> Self {
        let layers = &blocks.layout.layers;
        let mut links = vec![Vec::new(); layers.list().len()];
        for (number, &layer) in layers.list().iter().enumerate() {
            let passes =
                variant.may_pass() || variant.blocked() == Blocked::Passes && layer.mover.hand == 0;
            let kinds = [MoveKind::Place, MoveKind::Slide, MoveKind::Capture, MoveKind::Pass];
            for kind in kinds.into_iter().filter(|&kind| kind != MoveKind::Pass || passes) {
                let Some(after) = layers.after(layer, kind) else { continue };
                let (source, target) = match direction {
                    Direction::Forward => (number, after),
                    Direction::Backward => (after, number),
                };
                links[source].push(Link { kind, side: layer.turn, target });
            }
        }
        let sides = Side::BOTH.into_iter().take(if variant.sides_are_alike() { 1 } else { 2 });
        let steps = sides.map(|side| Steps::new(variant, side)).collect();
        let threads = if blocks.is_small() { 1 } else { rayon::current_num_threads() };
        let workers = (0..threads).map(|_| Mutex::default()).collect();
        Self { variant: variant.clone(), blocks, steps, direction, links, workers }
    }

    #[inline]
    pub fn steps(&self, side: Side) -> &Steps {
        &self.steps[side.index().min(self.steps.len() - 1)]
    }

    /// An empty frontier for each region.
    pub fn empty_frontiers(&self) -> Vec<Frontier> {
        self.blocks.regions.iter().map(|region| Frontier::new(region.cells)).collect()
    }

    /// Follows every move from `frontiers`, and adds to `next` what `visitor` says.
    pub fn run(
        &self,
        frontiers: &[Frontier],
        cells: &mut [u8],
        next: &mut [Frontier],
        visitor: &dyn Visitor,
        options: &SolveOptions,
    ) -> Result<(), SolveError> {
        let size: usize = frontiers.iter().map(Frontier::len).sum();
        let workers = &self.workers[..if size < FEWEST_SHARED { 1 } else { self.workers.len() }];
        // Several rounds for each worker even out their shares.
        let mailing = (most_messages(&self.blocks.layout).min(size / 2) / workers.len()).max(BATCH);
        let regions = self.blocks.split(cells, visitor.cell_bits()).zip(next).map(Mutex::new);
        let ply = Ply { expansion: self, options, visitor, regions: regions.collect(), mailing };

        let parts = |region: usize| frontiers[region].len().div_ceil(BATCH);
        let first_parts = running_totals((0..frontiers.len()).map(parts));
        let taken = AtomicUsize::new(0);
        let work = |worker: &Mutex<Worker>| {
            let worker = &mut *worker.lock().unwrap_or_else(PoisonError::into_inner);
            let mut region = 0;
            loop {
                let part = taken.fetch_add(1, Relaxed);
                if part >= first_parts[frontiers.len()] {
                    return worker.deliver(&ply);
                }
                while part >= first_parts[region + 1] {
                    region += 1;
                }
                let part = part - first_parts[region];
                worker.read(&ply, region, |offsets| {
                    frontiers[region].read_part(part, parts(region), offsets);
                })?;
            }
        };
        match workers {
            [alone] => work(alone),
            _ => workers.par_iter().try_for_each(work),
        }
    }
}

/// The messages that all workers together may hold. More of them meet more often in the cache.
fn most_messages(layout: &Layout) -> usize {
    (layout.cells() / 256).clamp(BATCH as u128, 1 << 19) as usize
}

/// Zeroed bytes. `vec!` leaves the zeroing to the threads that first touch each page, but aborts
/// on a refusal. So the system is asked once beforehand.
pub(crate) fn zeroes(bytes: usize) -> Result<Vec<u8>, SolveError> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes).map_err(|_| SolveError::OutOfMemory { bytes: bytes as u64 })?;
    drop(std::hint::black_box(trial));
    Ok(vec![0; bytes])
}

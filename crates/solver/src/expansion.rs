//! One ply of a breadth-first search over all positions, forwards or backwards.
//!
//! Workers take the frontier in batches, turn each into the cells that its moves lead to, and update
//! those under the lock of their region. Updates commute, so no result depends on the threads.
//! How a batch finds its cells depends on the key: [`by_position`] or [`by_step`].

mod by_position;
mod by_step;
mod delivery;
mod ply;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use ponghauki_rules::{Blocked, Side, Variant};

use crate::batch::Batch;
use crate::blocks::Blocks;
use crate::contents::layout::{KeyedBy, Layout};
use crate::frontier::Frontier;
use crate::layers::{MoveKind, running_totals};
use crate::steps::{Direction, Steps};
use crate::{SolveError, SolveOptions};
use by_position::Outbox;
use by_step::Stepper;
use ply::{Link, Ply};
pub(crate) use ply::{Visitor, gather};

/// About this many positions of a frontier pass through each stage together.
const BATCH: usize = 1024;
/// A smaller frontier is not worth waking other threads for.
const FEWEST_SHARED: usize = 2048;
/// The lock, the frontiers and the notes of a region.
const BYTES_PER_REGION: u128 = 320;
/// A worker takes its part of a ply in about this many turns.
const TURNS: usize = 32;

/// The moves of a variant between its blocks.
pub(crate) struct Expansion {
    pub variant: Variant,
    pub blocks: Blocks,
    steps: [Option<Steps>; 2],
    direction: Direction,
    /// By the layer of the frontier.
    links: Vec<Vec<Link>>,
    workers: Vec<Mutex<Worker>>,
}

/// The buffers of one thread.
#[derive(Default)]
struct Worker {
    offsets: Vec<usize>,
    batch: Batch,
    stepper: Stepper,
    outbox: Outbox,
}

impl Expansion {
    /// The bytes that a search of `layout` takes beside its cells: the blocks, the messages and
    /// two frontiers of a bit a cell at most.
    pub fn bytes(layout: &Layout) -> u128 {
        let is_crowded = layout.keyed_by == KeyedBy::Occupied;
        let own =
            if is_crowded { layout.blocks() * BYTES_PER_REGION } else { Outbox::bytes(layout) };
        Blocks::bytes(layout) + own + layout.cells() / 4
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
        let has_own = |side| side == Side::X || !variant.sides_are_alike();
        let steps = Side::BOTH.map(|side| has_own(side).then(|| Steps::new(variant, side)));
        let threads = if blocks.is_small() { 1 } else { rayon::current_num_threads() };
        let workers = (0..threads).map(|_| Mutex::default()).collect();
        Self { variant: variant.clone(), blocks, steps, direction, links, workers }
    }

    #[inline]
    pub fn steps(&self, side: Side) -> &Steps {
        self.steps[side].as_ref().or(self.steps[Side::X].as_ref()).expect("x has its own steps")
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
        let ply = Ply::new(self, cells, next, visitor, options);
        // Several deliveries for each worker even out their shares.
        let mailing = Outbox::most_messages(&self.blocks.layout).min(size / 4) / workers.len();

        let parts = |region: usize| frontiers[region].len().div_ceil(BATCH);
        let first_parts = running_totals((0..frontiers.len()).map(parts));
        let all_parts = first_parts[frontiers.len()];
        let own_turns = TURNS.min(all_parts.div_ceil(workers.len()));
        let turns = own_turns * workers.len();
        let (taken, failure) = (AtomicUsize::new(0), Mutex::new(Ok(())));
        let work = |worker: &mut Worker| loop {
            let turn = taken.fetch_add(1, Relaxed);
            if turn >= turns {
                return worker.outbox.deliver(&ply);
            }
            // Turns that follow each other lie far apart, so they seldom want the same lock.
            let share = turn % workers.len() * own_turns + turn / workers.len();
            for part in all_parts * share / turns..all_parts * (share + 1) / turns {
                let region = first_parts.partition_point(|&first| first <= part) - 1;
                worker.offsets.clear();
                frontiers[region].read_part(
                    self.blocks.cpu,
                    part - first_parts[region],
                    parts(region),
                    &mut worker.offsets,
                );
                worker.expand(&ply, region, mailing)?;
            }
        };
        let work = |worker: &Mutex<Worker>| {
            if let Err(error) = work(&mut worker.lock().unwrap_or_else(PoisonError::into_inner)) {
                *failure.lock().unwrap_or_else(PoisonError::into_inner) = Err(error);
            }
        };
        match workers {
            [own, others @ ..] if !others.is_empty() => rayon::in_place_scope(|scope| {
                others.iter().for_each(|other| scope.spawn(|_| work(other)));
                work(own);
            }),
            _ => work(&workers[0]),
        }
        failure.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Worker {
    /// Follows the moves of the positions at its offsets in `region`.
    fn expand(&mut self, ply: &Ply, region: usize, mailing: usize) -> Result<(), SolveError> {
        let (blocks, Self { offsets, batch, stepper, outbox }) = (&ply.expansion.blocks, self);
        let region = &blocks.regions[region];
        ply.options.spend(offsets.len() as u64)?;
        blocks.decode(region, offsets, batch);
        ply.visitor.inspect(region.layer, batch)?;
        match blocks.layout.keyed_by {
            KeyedBy::Occupied => stepper.expand(ply, region.layer, batch),
            KeyedBy::Mover | KeyedBy::Waiter => outbox.address(ply, region.layer, batch, mailing),
        }
    }
}

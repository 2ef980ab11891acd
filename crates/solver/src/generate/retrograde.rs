//! Retrograde analysis of one stage, a level at a time.
//!
//! Each cell starts as its position's number of moves, and finished games form the first frontier.
//! A lost child decides a cell; a won child counts it down, and the last one decides it. Cells that
//! are never decided are draws.
//!
//! Workers take the frontier in batches, turn each into the cells of its parents, and update those
//! under the lock of their region. Updates commute, so no result depends on the threads. How a
//! batch finds its cells depends on the key: [`by_position`] or [`by_step`].

mod by_position;
mod by_step;
mod countdown;
mod frontier;
mod ply;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ponghauki_rules::{Blocked, Variant};

use super::meter::Meter;
use super::schedule::Schedule;
use super::steps::Steps;
use crate::bits::subsets::running_totals;
use crate::index::blocks::{Batch, Blocks};
use crate::index::shape::{KeyedBy, Shape};
use crate::store::cell::{Coding, store, store_all};
use crate::{SolveError, SolveOptions};
use by_position::Messages;
use by_step::Stepper;
use countdown::Countdown;
use frontier::Frontier;
use ply::Ply;

/// About this many positions of a frontier pass through each loop together.
const BATCH: usize = 1024;
/// A smaller frontier is not worth waking other threads for.
const FEWEST_SHARED: usize = 2048;
/// The lock, the frontiers and the notes of a region.
const BYTES_PER_REGION: u128 = 320;
/// A worker takes its part of a ply in about this many turns.
const TURNS: usize = 32;

/// The bytes that the analysis of a layer takes beside its cells: the messages, and frontiers of a
/// bit a cell at most.
pub(super) fn bytes(variant: &Variant, shape: &Shape) -> u128 {
    let own = match shape.keyed_by {
        KeyedBy::Occupied => u128::from(shape.keys) * BYTES_PER_REGION,
        _ => Messages::bytes(shape),
    };
    own + shape.cells() * if variant.blocked() == Blocked::Wins { 3 } else { 2 } / 8
}

/// A layer that is seeded.
pub(super) struct OpenLayer<'a> {
    pub blocks: Blocks,
    pub steps: &'a Steps,
    pub cells: Vec<u8>,
    /// For each region, unless the layer has no exits.
    pub exits: Vec<Schedule>,
}

pub(super) struct Retrograde<'a, 'b, 'c> {
    pub variant: &'a Variant,
    pub layers: &'a mut [OpenLayer<'b>],
    pub coding: &'a mut Coding,
    pub options: &'a SolveOptions<'a>,
    pub meter: &'a mut Meter<'c>,
}

/// The buffers of one thread.
#[derive(Default)]
struct Worker {
    offsets: Vec<usize>,
    batch: Batch,
    stepper: Stepper,
    messages: Messages,
}

/// The cells of one level, by layer and region.
type Level = Vec<Vec<Frontier>>;

fn size(frontiers: &[Frontier]) -> usize {
    frontiers.iter().map(Frontier::len).sum()
}

impl Retrograde<'_, '_, '_> {
    /// Decides all that can be. `afford_widening` says whether there is memory for two bytes a cell.
    pub fn run(
        mut self,
        afford_widening: &dyn Fn() -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let (stride, options) = (self.coding.stride, self.options);
        let mut pending =
            (0..stride).map(|level| self.ended_on(level)).collect::<Result<VecDeque<_>, _>>()?;
        let exits_end = self.layers.iter().flat_map(|layer| &layer.exits).map(Schedule::end).max();
        let threads = if self.layers[0].blocks.shape.is_large() { options.threads() } else { 1 };
        let mut workers: Vec<Worker> = (0..threads).map(|_| Worker::default()).collect();
        for level in 0_u32.. {
            let is_exhausted = pending.iter().flatten().all(|frontiers| size(frontiers) == 0);
            let Some(current) =
                pending.pop_front().filter(|_| !is_exhausted || Some(level as usize) < exits_end)
            else {
                break;
            };
            self.meter.begin_ply(current.iter().map(|frontiers| size(frontiers)).sum());
            let deciding = level + u32::from(stride);
            if self.coding.decided(deciding).is_none() && self.coding.bytes == 1 {
                afford_widening().and_then(|()| self.widen())?;
            }
            let cell = self
                .coding
                .decided(deciding)
                .ok_or(SolveError::TooDeep { plies: deciding / u32::from(stride) })?;
            let countdown = Countdown::new(*self.coding, cell);
            let mut next = Level::new();
            for target in 0..self.layers.len() {
                let source = self.layers.len() - 1 - target;
                let mut frontiers = self.meet_exits(target, level as usize, &countdown)?;
                if size(&current[source]) > 0 {
                    let mut cells = std::mem::take(&mut self.layers[target].cells);
                    let OpenLayer { blocks, steps, .. } = &self.layers[target];
                    let ply = Ply::new(
                        self.variant,
                        (blocks, steps),
                        &mut cells,
                        &mut frontiers,
                        &countdown,
                        options,
                    );
                    self.take_back(
                        &self.layers[source].blocks,
                        &current[source],
                        &ply,
                        &mut workers,
                    )?;
                    drop(ply);
                    self.layers[target].cells = cells;
                }
                next.push(frontiers);
            }
            pending.push_back(next);
        }
        Ok(())
    }

    /// The games that are over, and have this level.
    fn ended_on(&mut self, level: u16) -> Result<Level, SolveError> {
        let (coding, options, cell) = (*self.coding, self.options, self.coding.top() - level);
        let scan = |OpenLayer { blocks, cells, .. }: &mut OpenLayer| {
            options.each(blocks.shape.is_large(), blocks.split(cells, coding.bytes), |cells| {
                match coding.bytes {
                    1 => Frontier::of_cells::<1>(cells.as_chunks().0, store(cell), options),
                    _ => Frontier::of_cells::<2>(cells.as_chunks().0, store(cell), options),
                }
            })
        };
        self.layers.iter_mut().map(scan).collect()
    }

    /// Notes the exits of a layer that lead to `level`, and returns the cells that they decide.
    fn meet_exits(
        &mut self,
        layer: usize,
        level: usize,
        countdown: &Countdown,
    ) -> Result<Vec<Frontier>, SolveError> {
        let (OpenLayer { blocks, cells, exits, .. }, bytes) =
            (&mut self.layers[layer], self.coding.bytes);
        let (count, options) =
            (exits.iter().map(|exits| exits.count(level)).sum::<usize>(), self.options);
        let regions = blocks.split(cells, bytes);
        if count == 0 {
            return Ok(regions.map(|cells| Frontier::new(cells.len() / bytes)).collect());
        }
        options.each(count >= FEWEST_SHARED, regions.zip(exits), |(cells, exits)| {
            let (mut frontier, mut offsets) =
                (Frontier::new(cells.len() / bytes), exits.take(level));
            let decided = countdown.meet_exits(cells, &mut offsets);
            frontier.extend(&offsets[..decided]);
            options.spend(offsets.len() as u64 / 16).map(|()| frontier)
        })
    }

    /// Takes back every quiet move into `frontiers`, which are those of `source`.
    fn take_back(
        &self,
        source: &Blocks,
        frontiers: &[Frontier],
        ply: &Ply,
        workers: &mut [Worker],
    ) -> Result<(), SolveError> {
        let (size, meter) = (size(frontiers), &*self.meter);
        let threads = if size < FEWEST_SHARED { 1 } else { workers.len() };
        // Several deliveries for each worker even out their shares.
        let most_waiting = Messages::most(&ply.blocks.shape).min(size / 4) / threads;
        let parts = |region: usize| frontiers[region].len().div_ceil(BATCH);
        let first_parts = running_totals((0..frontiers.len()).map(parts));
        let all_parts = first_parts[frontiers.len()];
        let own_turns = TURNS.min(all_parts.div_ceil(threads));
        let (turns, taken) = (own_turns * threads, AtomicUsize::new(0));
        let work = |Worker { offsets, batch, stepper, messages }: &mut Worker| loop {
            let turn = taken.fetch_add(1, Relaxed);
            if turn >= turns {
                return messages.deliver(ply);
            }
            // Turns that follow each other lie far apart, so they seldom want the same lock.
            let share = turn % threads * own_turns + turn / threads;
            for part in all_parts * share / turns..all_parts * (share + 1) / turns {
                let region = first_parts.partition_point(|&first| first <= part) - 1;
                offsets.clear();
                frontiers[region].read_part(
                    source.cpu,
                    part - first_parts[region],
                    parts(region),
                    offsets,
                );
                ply.options.spend(offsets.len() as u64)?;
                meter.advance(offsets.len());
                source.decode(region, offsets, batch);
                match source.shape.keyed_by {
                    KeyedBy::Occupied => stepper.take_back(ply, batch)?,
                    _ => messages.address(ply, batch, most_waiting)?,
                }
            }
        };
        ply.options.each(threads > 1, workers[..threads].iter_mut(), work).map(drop)
    }

    fn widen(&mut self) -> Result<(), SolveError> {
        const STRIDE: usize = 1 << 16;
        let narrow = *self.coding;
        self.coding.bytes = 2;
        for OpenLayer { cells, .. } in &mut *self.layers {
            let count = cells.len();
            cells
                .try_reserve_exact(count)
                .map_err(|_| SolveError::OutOfMemory { bytes: 2 * count as u64 })?;
            while cells.len() < 2 * count {
                self.options.spend(STRIDE as u64 / 64)?;
                cells.resize((cells.len() + STRIDE).min(2 * count), 0);
            }
            // From the back, so that no cell is overwritten before it is read.
            for first in (0..count).step_by(STRIDE).rev() {
                self.options.spend(STRIDE as u64 / 64)?;
                let part = cells[first..count.min(first + STRIDE)].to_vec();
                store_all(
                    &mut cells[2 * first..],
                    2,
                    part.into_iter().map(|cell| narrow.widened(cell)),
                );
            }
        }
        Ok(())
    }
}

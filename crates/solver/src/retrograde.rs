//! Retrograde analysis, one distance at a time.
//!
//! Each cell starts as its position's number of moves, and finished games form the first frontier.
//! A lost child decides a cell; a won child counts it down, and the last one decides it. Cells that
//! are never decided are draws.

mod progress;
mod seed;

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ponghauki_rules::Variant;
use rayon::prelude::*;

use crate::blocks::{Blocks, Region, SMALL};
use crate::contents::cell::{Coding, MOVER_HAS_WON, load, store};
use crate::contents::layout::{KeyedBy, Layout};
use crate::contents::{Body, Contents};
use crate::expansion::{Expansion, Found, Visitor, zeroes};
use crate::frontier::Frontier;
use crate::layers::Layers;
use crate::steps::Direction;
use crate::{Counts, SolveError, SolveOptions, Symmetries, Value};
use progress::Meter;

fn plan(variant: &Variant, options: &SolveOptions) -> (Layout, Coding) {
    let layers = Layers::stored(variant);
    let useful = if layers.positions() < SMALL { 1 } else { Symmetries::LIMIT };
    let symmetries = Symmetries::at_most(variant, options.symmetries.unwrap_or(useful));
    let coding = Coding::narrowest(variant, &layers);
    (Layout::new(layers, symmetries, KeyedBy::Waiter), coding)
}

pub(crate) fn memory_needed(variant: &Variant) -> u128 {
    let (layout, coding) = plan(variant, &SolveOptions::default());
    peak_bytes(&layout, coding)
}

fn peak_bytes(layout: &Layout, coding: Coding) -> u128 {
    layout.body_bytes(coding.bytes) + Expansion::bytes(layout)
}

pub(crate) fn solve(variant: &Variant, options: &SolveOptions) -> Result<Contents, SolveError> {
    let (layout, coding) = plan(variant, options);
    options.afford(layout.layers.positions(), peak_bytes(&layout, coding))?;
    let (is_small, body) =
        (layout.cells() < SMALL, zeroes(layout.body_bytes(coding.bytes) as usize)?);
    let run = || {
        let (meter, counts) = (Meter::new(layout.cells() as usize, options), Counts::default());
        let expansion = Expansion::new(variant, Blocks::new(layout, options)?, Direction::Backward);
        let mut solver = Solver { expansion: &expansion, options, coding, body, meter, counts };
        solver.run()?;
        let Solver { coding, counts, body, .. } = solver;
        Ok(Contents { layout: expansion.blocks.layout, coding, counts, body: Body::Memory(body) })
    };
    // From inside the pool, a ply need not be handed to it.
    if is_small { run() } else { rayon::scope(|_| run()) }
}

struct Solver<'a> {
    expansion: &'a Expansion,
    options: &'a SolveOptions<'a>,
    coding: Coding,
    body: Vec<u8>,
    meter: Meter<'a>,
    counts: Counts,
}

impl Solver<'_> {
    fn run(&mut self) -> Result<(), SolveError> {
        let layout = &self.expansion.blocks.layout;
        let (mut frontiers, mut next) = self.seed()?;
        let size = |frontiers: &[Frontier]| frontiers.iter().map(Frontier::len).sum::<usize>();
        for plies in 0.. {
            if size(&frontiers) + size(&next) == 0 {
                break;
            }
            self.meter.begin_ply(size(&frontiers));
            let cell = self.cell_for(plies + 1)?;
            let (coding, counted) = (self.coding, AtomicU64::new(0));
            let step = Step { layers: &layout.layers, coding, cell, meter: &self.meter, counted };
            let cells = &mut self.body[layout.directory_bytes() as usize..];
            self.expansion.run(&frontiers, cells, &mut next, &step, self.options)?;
            let positions = step.counted.into_inner() * layout.layers.colours();
            self.counts.add(coding.value(cell + 1), positions);
            frontiers = std::mem::replace(&mut next, self.expansion.empty_frontiers());
        }
        self.counts.draw = layout.layers.full_positions() as u64 - self.counts.total();
        Ok(())
    }

    /// Fills the body. Returns the games that are over, and those that a capture ends.
    fn seed(&mut self) -> Result<(Vec<Frontier>, Vec<Frontier>), SolveError> {
        let (blocks, coding) = (&self.expansion.blocks, self.coding);
        let (directory, cells) = self.body.split_at_mut(blocks.layout.directory_bytes() as usize);
        directory
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(blocks.directory())
            .for_each(|(to, from)| *to = *from);

        let already_won = AtomicU64::new(0);
        let seed_region = |(region, cells): (&Region, &mut [u8])| {
            let won = seed::seed(self.expansion, region, coding, cells, self.options)?;
            if blocks.layout.layers.list()[region.layer].is_full() {
                already_won.fetch_add(won * blocks.layout.layers.colours(), Relaxed);
            }
            self.meter.advance(region.cells);
            let holding = |cell| match coding.bytes {
                1 => Frontier::of_cells::<1>(cells.as_chunks().0, store(cell)),
                _ => Frontier::of_cells::<2>(cells.as_chunks().0, store(cell)),
            };
            let ([ended, ending_next], none) =
                (coding.first_distances(), Frontier::new(region.cells));
            let captures = self.expansion.variant.has_captures();
            Ok((holding(ended), if captures { holding(ending_next) } else { none }))
        };
        let regions = blocks.regions.iter().zip(blocks.split(cells, 8 * coding.bytes));
        let frontiers: Result<_, SolveError> = if blocks.is_small() {
            regions.map(seed_region).collect()
        } else {
            regions.collect::<Vec<_>>().into_par_iter().with_max_len(1).map(seed_region).collect()
        };
        self.counts.add(coding.value(MOVER_HAS_WON), already_won.into_inner());
        frontiers
    }

    /// The cell of a position that ends in `plies`. All cells are widened if it needs two bytes.
    fn cell_for(&mut self, plies: u32) -> Result<u16, SolveError> {
        if self.coding.decided(plies).is_none() && self.coding.bytes == 1 {
            self.widen()?;
        }
        self.coding.decided(plies).ok_or(SolveError::TooDeep { plies })
    }

    fn widen(&mut self) -> Result<(), SolveError> {
        const STRIDE: usize = 1 << 16;
        let (layout, options) = (&self.expansion.blocks.layout, self.options);
        let (narrow, count) = (self.coding, layout.cells() as usize);
        self.coding.bytes = 2;
        options.afford(layout.layers.positions(), peak_bytes(layout, self.coding))?;
        let refused = SolveError::OutOfMemory { bytes: layout.body_bytes(2) as u64 };
        self.body.try_reserve_exact(count).map_err(|_| refused)?;
        while self.body.len() < layout.body_bytes(2) as usize {
            options.spend(STRIDE as u64 / 64)?;
            self.body.resize((self.body.len() + STRIDE).min(layout.body_bytes(2) as usize), 0);
        }
        // From the back, so that no cell is overwritten before it is read.
        let cells = &mut self.body[layout.directory_bytes() as usize..];
        for first in (0..count).step_by(STRIDE).rev() {
            options.spend(STRIDE as u64 / 64)?;
            let part = cells[first..count.min(first + STRIDE)].to_vec();
            let wide = cells[2 * first..].as_chunks_mut::<2>().0;
            wide.iter_mut().zip(part).for_each(|(wide, cell)| *wide = store(narrow.widened(cell)));
        }
        Ok(())
    }
}

/// One distance.
struct Step<'a> {
    layers: &'a Layers,
    coding: Coding,
    /// The cell of a position that this step decides.
    cell: u16,
    meter: &'a Meter<'a>,
    /// The positions of the frontier with all stones on the board, symmetric images included.
    counted: AtomicU64,
}

impl Visitor for Step<'_> {
    fn cell_bits(&self) -> usize {
        8 * self.coding.bytes
    }

    fn inspect(&self, layer: usize, positions: &mut Vec<Found>) -> Result<(), SolveError> {
        if self.layers.list()[layer].is_full() {
            self.counted
                .fetch_add(positions.iter().map(|found| u64::from(found.images)).sum(), Relaxed);
        }
        self.meter.advance(positions.len());
        Ok(())
    }

    fn update(&self, cells: &mut [u8], offsets: &mut [usize]) -> usize {
        match self.coding.bytes {
            1 => self.count_down::<1>(cells.as_chunks_mut().0, offsets),
            _ => self.count_down::<2>(cells.as_chunks_mut().0, offsets),
        }
    }
}

impl Step<'_> {
    /// It has no branch that depends on a cell, so many cache misses can be under way at once.
    fn count_down<const BYTES: usize>(
        &self,
        cells: &mut [[u8; BYTES]],
        offsets: &mut [usize],
    ) -> usize {
        // A win decides any open cell; a loss decides only the one whose last move it is.
        let (open, wins) =
            (self.coding.most_moves, matches!(self.coding.value(self.cell), Value::Win(_)));
        let (decisive, decided, mut count) = (if wins { open } else { 1 }, self.cell, 0);
        for index in 0..offsets.len() {
            let offset = offsets[index];
            let old = load(cells[offset]);
            let lowered = old.wrapping_sub(1);
            let decides = lowered < decisive;
            cells[offset] =
                store(select_unpredictable(decides, decided, old - u16::from(lowered < open)));
            offsets[count] = offset;
            count += usize::from(decides);
        }
        count
    }
}

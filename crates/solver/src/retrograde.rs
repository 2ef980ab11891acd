//! Retrograde analysis, one distance at a time.
//!
//! Each cell starts as its position's number of moves, and finished games form the first frontier.
//! A lost child decides a cell; a won child counts it down, and the last one decides it. Cells that
//! are never decided are draws.

mod block_rules;
mod distance;
mod general;
mod progress;
mod seed;

use ponghauki_rules::Variant;
use rayon::prelude::*;

use crate::blocks::Blocks;
use crate::contents::cell::{Coding, MOVER_HAS_WON, store};
use crate::contents::layout::{KeyedBy, Layout, SMALL};
use crate::contents::{Body, Contents};
use crate::expansion::Expansion;
use crate::frontier::Frontier;
use crate::layers::Layers;
use crate::memory::zeroes;
use crate::steps::Direction;
use crate::{Counts, Kernel, SolveError, SolveOptions, Symmetries};
use distance::Distance;
use progress::Meter;
use seed::Seeder;

/// The layout and the cells of the table, and the bytes that filling it takes.
fn plan(variant: &Variant, options: &SolveOptions) -> (Layout, Option<Coding>, u128) {
    let layers = Layers::stored(variant);
    let useful = if layers.positions() < SMALL { 1 } else { Symmetries::LIMIT };
    let symmetries = Symmetries::at_most(variant, options.symmetries.unwrap_or(useful));
    let layout = Layout::planned(layers, symmetries, KeyedBy::Waiter, options.kernel);
    if options.kernel == Some(Kernel::General) || !Kernel::Sparse.handles(variant) {
        let bytes = layout.layers.positions() * general::BYTES_PER_POSITION;
        return (layout, None, bytes);
    }
    let coding = Coding::narrowest(variant, &layout.layers);
    let bytes = peak_bytes(&layout, coding);
    (layout, Some(coding), bytes)
}

pub(crate) fn memory_needed(variant: &Variant) -> u128 {
    plan(variant, &SolveOptions::default()).2
}

fn peak_bytes(layout: &Layout, coding: Coding) -> u128 {
    layout.body_bytes(coding.bytes) + Expansion::bytes(layout)
}

pub(crate) fn solve(variant: &Variant, options: &SolveOptions) -> Result<Contents, SolveError> {
    let (layout, coding, bytes) = plan(variant, options);
    options.afford(layout.layers.positions(), bytes)?;
    let Some(coding) = coding else { return general::solve(variant, layout, options) };
    let body = zeroes(layout.body_bytes(coding.bytes) as usize)?;
    let (meter, counts) = (Meter::new(layout.cells() as usize, options), Counts::default());
    let expansion = Expansion::new(variant, Blocks::new(layout, options)?, Direction::Backward);
    let mut solver = Solver { expansion: &expansion, options, coding, body, meter, counts };
    solver.run()?;
    let Solver { coding, counts, body, .. } = solver;
    Ok(Contents { layout: expansion.blocks.layout, coding, counts, body: Body::Memory(body) })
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
            let (coding, distance) =
                (self.coding, Distance::new(&layout.layers, self.coding, cell, &self.meter));
            let cells = &mut self.body[layout.directory_bytes() as usize..];
            self.expansion.run(&frontiers, cells, &mut next, &distance, self.options)?;
            let positions = distance.counted.into_inner() * layout.layers.colours();
            self.counts.add(coding.value(cell + 1), positions);
            frontiers = std::mem::replace(&mut next, self.expansion.empty_frontiers());
        }
        self.meter.finish();
        self.counts.draw = layout.layers.full_positions() as u64 - self.counts.total();
        Ok(())
    }

    /// Fills the body. Returns the games that are over, and those that a capture ends.
    fn seed(&mut self) -> Result<(Vec<Frontier>, Vec<Frontier>), SolveError> {
        let (expansion, coding, options) = (self.expansion, self.coding, self.options);
        let (blocks, layout) = (&expansion.blocks, &expansion.blocks.layout);
        let (directory, cells) = self.body.split_at_mut(layout.directory_bytes() as usize);
        let entries = directory.as_chunks_mut().0.iter_mut();
        entries.zip(blocks.directory()).for_each(|(to, from)| *to = *from);

        let seeder = Seeder { expansion, coding, options, meter: &self.meter };
        for (number, ends) in layout.first_cells.array_windows().enumerate() {
            let [start, end] = ends.map(|cell| cell as usize * coding.bytes);
            let won = seeder.seed(number, &mut cells[start..end])? * layout.layers.colours();
            if layout.layers.list()[number].is_full() {
                self.counts.add(coding.value(MOVER_HAS_WON), won);
            }
        }
        let frontiers = |cells: &mut [u8]| {
            let holding = |cell| match coding.bytes {
                1 => Frontier::of_cells::<1>(cells.as_chunks().0, store(cell), options),
                _ => Frontier::of_cells::<2>(cells.as_chunks().0, store(cell), options),
            };
            let ([ended, ending_next], none) =
                (coding.first_distances(), Frontier::new(cells.len() / coding.bytes));
            Ok((
                holding(ended)?,
                if expansion.variant.has_captures() { holding(ending_next)? } else { none },
            ))
        };
        let regions = blocks.split(cells, 8 * coding.bytes);
        if blocks.is_small() {
            return regions.map(frontiers).collect();
        }
        regions.collect::<Vec<_>>().into_par_iter().with_max_len(4).map(frontiers).collect()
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

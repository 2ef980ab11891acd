//! The first state of a layer: each position's number of moves, and the games that are over.
//!
//! Within a block, each move and line is a test of a few of the mover's points. A vector for each
//! point says in which positions the mover holds it, and the tests run on whole vectors.

use std::ops::Range;

use rayon::prelude::*;

use super::block_rules::{BlockRules, LANES, LayerRules, Vector};
use super::progress::Meter;
use crate::blocks::Key;
use crate::contents::cell::{Coding, MOVER_HAS_WON, load, store};
use crate::contents::layout::KeyedBy;
use crate::expansion::Expansion;
use crate::subsets::{bits_of, low_bits, successor, unrank};
use crate::{SolveError, SolveOptions};

/// The vectors for this many positions of a block stay in the first-level cache.
const WINDOW: usize = 8 * LANES;
/// Making the vectors takes as long as using them for some ten blocks, so many blocks share them.
const FEWEST_BLOCKS: usize = 256;
const CELLS_PER_JOB: usize = 1 << 19;

pub(super) struct Seeder<'a> {
    pub expansion: &'a Expansion,
    pub coding: Coding,
    pub options: &'a SolveOptions<'a>,
    pub meter: &'a Meter<'a>,
}

impl Seeder<'_> {
    /// Fills the `cells` of `layer`. Returns how many positions the mover has won before its move,
    /// symmetric images included.
    pub fn seed(&self, layer: usize, cells: &mut [u8]) -> Result<u64, SolveError> {
        let (blocks, bytes) = (self.expansion.blocks.layer(layer), self.coding.bytes);
        let (keys, count) = (&blocks.keys.list, blocks.ranking.count);
        if cells.len() <= CELLS_PER_JOB / 8 {
            return self.seed_part(
                layer,
                keys,
                0..count,
                &mut cells.chunks_mut(count * bytes).collect::<Vec<_>>(),
            );
        }
        let together = FEWEST_BLOCKS.max(CELLS_PER_JOB / 8 / count).min(keys.len());
        let ranks = (CELLS_PER_JOB / together).next_multiple_of(WINDOW);
        let seed_blocks = |(keys, cells): (&[Key], &mut [u8])| {
            let mut jobs: Vec<Vec<_>> = (0..count.div_ceil(ranks)).map(|_| Vec::new()).collect();
            for block in cells.chunks_mut(count * bytes) {
                jobs.iter_mut()
                    .zip(block.chunks_mut(ranks * bytes))
                    .for_each(|(job, part)| job.push(part));
            }
            let seed_job = |(job, mut parts): (usize, Vec<_>)| {
                self.seed_part(layer, keys, job * ranks..count.min((job + 1) * ranks), &mut parts)
            };
            jobs.into_par_iter().enumerate().with_max_len(1).map(seed_job).sum::<Result<u64, _>>()
        };
        let groups = keys.par_chunks(together).zip(cells.par_chunks_mut(together * count * bytes));
        groups.with_max_len(4).map(seed_blocks).sum()
    }

    /// Fills `parts`, the cells with these `ranks` of the blocks of `keys`.
    fn seed_part(
        &self,
        layer: usize,
        keys: &[Key],
        ranks: Range<usize>,
        parts: &mut [&mut [u8]],
    ) -> Result<u64, SolveError> {
        let (blocks, bytes) = (&self.expansion.blocks, self.coding.bytes);
        let (rules, ranking) =
            (LayerRules::new(self.expansion, layer, self.coding), blocks.layer(layer).ranking);
        let (mut block, mut holds, mut already_won) = (BlockRules::default(), Vec::new(), 0);
        let to_mover =
            if blocks.layout.keyed_by == KeyedBy::Occupied { low_bits(ranking.width) } else { 0 };
        // One more vector stays all false.
        let (mut stones, slots) =
            (unrank(ranks.start as u64, ranking.size, ranking.width), ranking.width + 1);
        for first in (0..ranks.len()).step_by(WINDOW) {
            let length = WINDOW.min(ranks.len() - first);
            holds.clear();
            holds.resize(length.div_ceil(LANES) * slots, [0; LANES]);
            blocks.cpu.run(
                #[inline(always)]
                |cpu| {
                    for place in 0..length {
                        let vectors = &mut holds[place / LANES * slots..];
                        for slot in bits_of(stones ^ to_mover) {
                            vectors[slot][place % LANES] = u16::MAX;
                        }
                        stones = successor(stones);
                    }
                    for (number, (key, part)) in keys.iter().zip(&mut *parts).enumerate() {
                        // Each block may be the first to touch a huge page.
                        if number % 8 == 0 {
                            self.options.spend((length * keys.len().min(8) / 16) as u64)?;
                        }
                        let ended = block.list(cpu, &rules, key.points);
                        let cells =
                            part[first * bytes..][..length * bytes].chunks_mut(LANES * bytes);
                        for (cells, holds) in cells.zip(holds.chunks(slots)) {
                            let values = match ended {
                                Some(cell) => [cell; LANES],
                                None => block.run(&rules, holds),
                            };
                            let won = match bytes {
                                1 => write::<1>(cells, &values, rules.mover_can_have_won),
                                _ => write::<2>(cells, &values, rules.mover_can_have_won),
                            };
                            already_won += won * u64::from(key.images);
                        }
                    }
                    Ok::<_, SolveError>(())
                },
            )?;
        }
        self.meter.advance(ranks.len() * keys.len());
        Ok(already_won)
    }
}

/// Stores `values`, and with `counting` returns how many are [`MOVER_HAS_WON`].
#[inline(always)]
fn write<const BYTES: usize>(cells: &mut [u8], values: &Vector, counting: bool) -> u64 {
    let (cells, mut won) = (cells.as_chunks_mut::<BYTES>().0, 0_u8);
    for (cell, &value) in cells.iter_mut().zip(values) {
        *cell = store(value);
    }
    if counting {
        for &cell in &*cells {
            won += u8::from(load(cell) == MOVER_HAS_WON);
        }
    }
    won.into()
}

//! Seeding a layer whose moves all stay in its stage, many positions at a time.
//!
//! Within a block, each move and line is a test of a few of the mover's points. A vector for each
//! point says in which positions the mover holds it, and the tests run on whole vectors.

use std::ops::Range;

use super::block_rules::{BlockRules, LANES};
use super::seeder::Seeder;
use crate::SolveError;
use crate::bits::subsets::{bits_of, low_bits, successor, unrank};
use crate::index::keys::Key;
use crate::index::shape::KeyedBy;
use crate::store::cell::store_all;

/// The vectors for this many positions of a block stay in the first-level cache.
const WINDOW: usize = 8 * LANES;
/// Making the vectors takes as long as using them for some ten blocks, so many blocks share them.
const FEWEST_BLOCKS: usize = 256;
const CELLS_PER_JOB: usize = 1 << 19;

impl Seeder<'_> {
    /// Fills the layer's `cells`.
    pub fn seed_by_block(&self, cells: &mut [u8]) -> Result<(), SolveError> {
        let (keys, count, bytes) =
            (&self.blocks.keys.list, self.blocks.ranking.count, self.coding.bytes);
        let together = FEWEST_BLOCKS.max(CELLS_PER_JOB / 8 / count).min(keys.len());
        let ranks = (CELLS_PER_JOB / together).next_multiple_of(WINDOW);
        let seed_blocks = |(keys, cells): (&[Key], &mut [u8])| {
            let is_large = cells.len() > 2 * CELLS_PER_JOB;
            let mut jobs: Vec<Vec<_>> = (0..count.div_ceil(ranks)).map(|_| Vec::new()).collect();
            for block in cells.chunks_mut(count * bytes) {
                jobs.iter_mut()
                    .zip(block.chunks_mut(ranks * bytes))
                    .for_each(|(job, part)| job.push(part));
            }
            self.options.each(is_large, jobs.into_iter().enumerate(), |(job, mut parts)| {
                self.seed_part(keys, job * ranks..count.min((job + 1) * ranks), &mut parts)
            })
        };
        let groups = keys.chunks(together).zip(cells.chunks_mut(together * count * bytes));
        self.options.each(self.blocks.shape.is_large(), groups, seed_blocks).map(drop)
    }

    /// Fills `parts`, the cells with these `ranks` of the blocks of `keys`.
    fn seed_part(
        &self,
        keys: &[Key],
        ranks: Range<usize>,
        parts: &mut [&mut [u8]],
    ) -> Result<(), SolveError> {
        let (blocks, ranking, bytes) = (self.blocks, &self.blocks.ranking, self.coding.bytes);
        let (mut block, mut holds) = (BlockRules::default(), Vec::new());
        let to_mover =
            if blocks.shape.keyed_by == KeyedBy::Occupied { low_bits(ranking.width) } else { 0 };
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
                        let goes_on = block.list(cpu, self, key.points);
                        let cells =
                            part[first * bytes..][..length * bytes].chunks_mut(LANES * bytes);
                        for (cells, holds) in cells.zip(holds.chunks(slots)) {
                            let values = if goes_on {
                                block.run(self, holds)
                            } else {
                                [self.coding.ended(); LANES]
                            };
                            store_all(cells, bytes, values.iter().copied());
                        }
                    }
                    Ok::<_, SolveError>(())
                },
            )?;
        }
        self.meter.advance(ranks.len() * keys.len());
        Ok(())
    }
}

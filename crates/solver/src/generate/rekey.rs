//! Laying a finished layer out by another key.
//!
//! A layer is seeded by the waiter's stones. But its parents look it up by theirs, who is its
//! mover. Keyed by those, the children of a whole block lie in a few blocks, and not all over memory.

use crate::index::blocks::Blocks;
use crate::store::cell::copy;
use crate::store::memory::zeroes;
use crate::{SolveError, SolveOptions};

const BATCH: usize = 1024;

/// The `cells` of `source`, each of `bytes` bytes, in the order of `target`, whose key is the mover's stones.
pub(super) fn rekey(
    (source, cells): (&Blocks, &[u8]),
    target: &Blocks,
    bytes: usize,
    options: &SolveOptions,
) -> Result<Vec<u8>, SolveError> {
    let (mut rekeyed, count) =
        (zeroes(target.shape.cells() as usize * bytes)?, target.ranking.count);
    let regions = target.regions().zip(target.split(&mut rekeyed, bytes));
    options.each(target.shape.is_large(), regions, |(keys, region)| {
        let (mut slots, mut positions, mut offsets) = (Vec::new(), Vec::new(), Vec::new());
        for (key, block) in keys.iter().zip(region.chunks_mut(count * bytes)) {
            for (start, part) in (0..).step_by(BATCH).zip(block.chunks_mut(BATCH * bytes)) {
                slots.resize(part.len() / bytes, 0);
                options.spend(slots.len() as u64 / 2)?;
                positions.clear();
                target.cpu.run(
                    #[inline(always)]
                    |cpu| {
                        target.ranking.unrank_all(start..count, &mut slots);
                        positions.extend(
                            slots
                                .iter()
                                .map(|&slots| (key.points, cpu.spread(slots, key.points), 0)),
                        );
                    },
                );
                source.locate(&positions, &mut offsets, (cells, bytes));
                copy(cells, bytes, &offsets, part);
            }
        }
        Ok(())
    })?;
    Ok(rekeyed)
}

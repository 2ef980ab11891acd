//! Taking moves back where the key is the set of occupied points.
//!
//! One step then leads all positions of a block to one other block. So symmetry is worked out once
//! for a whole batch, which passes through short loops without branches: filter, turn, rank, update.

use super::ply::Ply;
use crate::SolveError;
use crate::bits::cpu::SPARE_LANES;
use crate::bits::ranking::with_ranker;
use crate::generate::steps::{Direction, Step};
use crate::index::blocks::Batch;

/// Working space.
#[derive(Default)]
pub(super) struct Stepper {
    /// Those of the parents, which are the children's movers.
    waiters: Vec<u64>,
    turned: Vec<u64>,
    offsets: Vec<usize>,
}

impl Stepper {
    /// Takes back the moves into positions of one block.
    pub fn take_back(&mut self, ply: &Ply, batch: &Batch) -> Result<(), SolveError> {
        let Some((mover, waiter)) = batch.movers.first().zip(batch.waiters.first()) else {
            return Ok(());
        };
        let (origin, room) = ((mover | waiter, batch.images[0]), batch.movers.len() + SPARE_LANES);
        self.waiters.resize(self.waiters.len().max(room), 0);
        self.offsets.resize(self.waiters.len(), 0);
        for Step { stone, moved, needs_one_of } in
            ply.steps.slides_from(origin.0, Direction::Backward)
        {
            let kept = &mut self.waiters[..];
            let count = match needs_one_of {
                None => ply.blocks.cpu.run(
                    #[inline(always)]
                    move |cpu| cpu.filter(&batch.movers, stone, kept),
                ),
                Some(needed) => {
                    self.keep(batch, |mover, _| (mover & stone == 0) & (mover & needed != 0))
                }
            };
            self.reach(ply, origin, origin.0 ^ moved, count)?;
        }
        if !ply.passes {
            return Ok(());
        }
        let count = self.keep(batch, |mover, waiter| ply.can_pass(waiter, mover));
        self.reach(ply, origin, origin.0, count)
    }

    /// Lists the mover's stones in the positions that are `wanted`, and returns their number.
    fn keep(&mut self, batch: &Batch, wanted: impl Fn(u64, u64) -> bool) -> usize {
        batch.movers.iter().zip(&batch.waiters).fold(0, |count, (&mover, &waiter)| {
            self.waiters[count] = mover;
            count + usize::from(wanted(mover, waiter))
        })
    }

    /// Notes a move from the `count` listed positions on `occupied` to the block of `origin`.
    fn reach(
        &mut self,
        ply: &Ply,
        origin: (u64, u16),
        occupied: u64,
        count: usize,
    ) -> Result<(), SolveError> {
        if count == 0 {
            return Ok(());
        }
        let blocks = ply.blocks;
        let least = blocks.canonizer.least(blocks.cpu, occupied);
        let (key, ranker) = (least.image, blocks.ranking.ranker());
        let mut routes = blocks.canonizer.routes(origin, occupied, least);
        let region = blocks.keys.finder().find(key);
        let prefetcher = ply.prefetcher(region);
        while let Some(symmetry) = routes.next(blocks.cpu) {
            let (mut waiters, offsets) = (&self.waiters[..count], &mut self.offsets[..count]);
            if symmetry != 0 {
                blocks.canonizer.symmetries.apply_all(symmetry, waiters, &mut self.turned);
                waiters = &self.turned;
            }
            let pairs = offsets.iter_mut().zip(waiters);
            blocks.cpu.run(
                #[inline(always)]
                move |cpu| {
                    with_ranker!(ranker => for (offset, &waiter) in pairs {
                        *offset = ranker.rank(cpu.squeeze(waiter, key));
                        prefetcher.fetch(cpu, *offset);
                    });
                },
            );
            ply.update(&mut ply.lock(region), offsets)?;
        }
        Ok(())
    }
}

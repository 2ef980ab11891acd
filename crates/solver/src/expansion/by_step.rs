//! Expansion where the key is the set of occupied points.
//!
//! One step then leads all positions of a block to one other block. So symmetry is worked out once
//! for a whole batch, which passes through short loops without branches: filter, turn, rank, update.

use super::ply::{Link, Ply};
use crate::SolveError;
use crate::batch::Batch;
use crate::cpu::SPARE_LANES;
use crate::layers::MoveKind;
use crate::ranking::with_ranker;
use crate::steps::{Direction, Step};
use crate::subsets::bits_of;

/// Working space.
#[derive(Default)]
pub(super) struct Stepper {
    waiters: Vec<u64>,
    turned: Vec<u64>,
    offsets: Vec<usize>,
}

impl Stepper {
    /// Follows the moves of positions of one block of `layer`.
    pub fn expand(&mut self, ply: &Ply, layer: usize, batch: &Batch) -> Result<(), SolveError> {
        let (expansion, direction) = (ply.expansion, ply.expansion.direction);
        let Some(occupied) = batch.iter().map(|(mover, waiter)| mover | waiter).next() else {
            return Ok(());
        };
        let room = self.waiters.len().max(batch.len() + SPARE_LANES);
        self.waiters.resize(room, 0);
        self.offsets.resize(room, 0);
        for link in &expansion.links[layer] {
            let steps = expansion.steps(link.side);
            let mut follow = |step: Step| {
                let count = self.filter(ply, link, batch, step);
                self.reach(
                    ply,
                    link,
                    (occupied, batch.images[0]),
                    occupied ^ step.moved ^ step.taken,
                    count,
                )
            };
            let placing = |stone, moved| Step { stone, moved, needs_one_of: None, taken: 0 };
            match link.kind {
                MoveKind::Pass => follow(placing(0, 0))?,
                MoveKind::Place if direction == Direction::Forward => {
                    bits_of(expansion.blocks.board() ^ occupied)
                        .try_for_each(|gap| follow(placing(0, 1 << gap)))?;
                }
                MoveKind::Place => bits_of(occupied)
                    .try_for_each(|point| follow(placing(1 << point, 1 << point)))?,
                MoveKind::Slide => steps.slides_from(occupied, direction).try_for_each(follow)?,
                MoveKind::Capture => {
                    steps.captures_from(occupied, direction).try_for_each(follow)?
                }
            }
        }
        Ok(())
    }

    /// Lists the waiter's stones after `step` in the positions that have it, and returns their number.
    fn filter(&mut self, ply: &Ply, link: &Link, batch: &Batch, step: Step) -> usize {
        let expansion = ply.expansion;
        // Either way, the mover's stones become the waiter's.
        let (held, changed) = match expansion.direction {
            Direction::Forward => (step.stone, step.moved),
            Direction::Backward => (0, step.taken),
        };
        let only_if_blocked = link.kind == MoveKind::Pass && !expansion.variant.may_pass();
        let (kept, needed) = (&mut self.waiters[..], step.needs_one_of.unwrap_or(0));
        if needed == 0 && !only_if_blocked {
            return expansion.blocks.cpu.run(
                #[inline(always)]
                move |cpu| cpu.filter(&batch.movers, [step.stone, held], changed, kept),
            );
        }
        let ((moving, still), mut count) = (batch.moving_and_still(expansion.direction), 0);
        for ((&mover, &moving), &still) in batch.movers.iter().zip(moving).zip(still) {
            kept[count] = mover ^ changed;
            count += usize::from(match only_if_blocked {
                true => !expansion.steps(link.side).any(moving, still),
                false => (mover & step.stone == held) & (still & needed != 0),
            });
        }
        count
    }

    /// Notes a move from the block of `origin` to the `count` listed positions on `occupied`.
    fn reach(
        &mut self,
        ply: &Ply,
        link: &Link,
        origin: (u64, u16),
        occupied: u64,
        count: usize,
    ) -> Result<(), SolveError> {
        if count == 0 {
            return Ok(());
        }
        let blocks = &ply.expansion.blocks;
        let (layer, least) =
            (blocks.layer(link.target), blocks.canonizer.least(blocks.cpu, occupied));
        let (key, ranker) = (least.image, layer.ranking.ranker());
        let mut routes = blocks.canonizer.routes(origin, occupied, least);
        let region = layer.first_region + layer.keys.finder().find(key);
        let prefetcher = ply.prefetcher(region);
        while let Some(symmetry) = routes.next(blocks.cpu) {
            let (mut waiters, offsets) = (&self.waiters[..count], &mut self.offsets[..count]);
            if symmetry != 0 {
                blocks.layout.symmetries.apply_all(symmetry, waiters, &mut self.turned);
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

//! The children of one block.
//!
//! A move that takes nothing leaves the waiter's stones, which are the key, as they are. So a block
//! first looks up a *row*: the child for every way in which the mover's stones can stand after a
//! move. A second row holds the best removal for those that have a mill.

use ponghauki_rules::PointSet;

use super::child::{Child, Merit, NO_MOVE, Requests};
use super::seeder::{BATCH, Seeder};
use crate::SolveError;
use crate::bits::ranking::Ranking;
use crate::bits::subsets::bits_of;

#[derive(Default)]
pub(super) struct Rows {
    /// Empty if such moves stay in the stage.
    pub plain: Vec<Merit>,
    /// Both are empty if no stone can be removed.
    pub removing: Vec<Merit>,
    pub slots_in_mills: Vec<u64>,
    requests: Requests,
}

impl Rows {
    /// `exits` go by the number of stones taken, and `after` ranks the mover's stones after a move.
    pub fn fill(
        &mut self,
        &Seeder { variant, blocks, options, .. }: &Seeder,
        (exits, after): (&[Option<Child>], &Ranking),
        waiter: u64,
        removable: u64,
    ) -> Result<(), SolveError> {
        let [plain, removing] = [0, 1].map(|taken| exits.get(taken).and_then(Option::as_ref));
        let removing = removing.filter(|_| removable != 0);
        let Self { plain: plain_row, removing: removing_row, slots_in_mills, requests } = self;
        for (row, child) in [(&mut *plain_row, plain), (&mut *removing_row, removing)] {
            row.clear();
            row.resize(child.map_or(0, |_| after.count), NO_MOVE);
        }
        slots_in_mills.resize(removing_row.len(), 0);
        let scattered = plain.filter(|child| !child.copy_block(waiter, plain_row));
        if scattered.is_none() && removing.is_none() {
            return Ok(());
        }
        let (mut sets, mut ranks) = ([0; BATCH], [0; BATCH]);
        for start in (0..after.count).step_by(BATCH) {
            let sets = &mut sets[..BATCH.min(after.count - start)];
            options.spend(sets.len() as u64 / 2)?;
            blocks.cpu.run(
                #[inline(always)]
                |cpu| {
                    after.unrank_all(start..after.count, sets);
                    sets.iter_mut().for_each(|set| *set = cpu.spread(*set, waiter));
                    if let Some(child) = scattered {
                        requests
                            .list
                            .extend((start..).zip(&*sets).map(|(rank, &set)| (waiter, set, rank)));
                        child.answer(requests, plain_row);
                    }
                    let Some(child) = removing else { return };
                    let in_mills = &mut slots_in_mills[start..][..sets.len()];
                    in_mills.fill(0);
                    // A mill at a time, so that the test runs on vectors.
                    for mill in variant
                        .mills()
                        .iter()
                        .copied()
                        .map(PointSet::bits)
                        .filter(|it| it & waiter == 0)
                    {
                        let slots = cpu.squeeze(mill, !waiter);
                        for (found, &set) in in_mills.iter_mut().zip(&*sets) {
                            *found |= if set & mill == mill { slots } else { 0 };
                        }
                    }
                    let mut count = 0;
                    for (place, &slots) in in_mills.iter().enumerate() {
                        ranks[count % BATCH] = place;
                        count += usize::from(slots != 0);
                    }
                    // Requests that share the child's key go together.
                    let request = |victim: usize, place: usize| {
                        (waiter ^ 1 << victim, sets[place], start + place)
                    };
                    if child.is_keyed_by_mover() {
                        for victim in bits_of(removable) {
                            requests
                                .list
                                .extend(ranks[..count].iter().map(|&place| request(victim, place)));
                        }
                    } else {
                        for &place in &ranks[..count] {
                            requests
                                .list
                                .extend(bits_of(removable).map(|victim| request(victim, place)));
                        }
                    }
                    child.answer(requests, removing_row);
                },
            );
        }
        Ok(())
    }
}

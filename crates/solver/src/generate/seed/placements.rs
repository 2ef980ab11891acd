//! The best placement of every position of a block at once.
//!
//! The sets that lack the highest slot come first, and those that hold it follow in the same order.
//! So placing a stone there leads one run of ranks to another, and the other slots split likewise.

use super::child::Merit;
use super::rows::Rows;
use crate::bits::subsets::{ascending, bits_of, choose, low_bits, rank};

/// Among this many slots the runs are too short, and the placements are listed instead.
const LISTED_SLOTS: usize = 8;

/// By the number of stones on the listed slots, each placement as its slot and the ranks before and after.
pub(super) struct Placements(Vec<Vec<[u8; 3]>>);

impl Placements {
    pub fn new(slots: usize) -> Self {
        let width = slots.min(LISTED_SLOTS);
        let list = |stones| {
            let sets = || (0..choose(width, stones)).zip(ascending(low_bits(stones)));
            let on = move |slot: usize| {
                let open = sets().filter(move |(_, set)| set >> slot & 1 == 0);
                open.map(move |(before, set)| {
                    [slot as u64, before, rank(set | 1_u64 << slot, stones + 1, width)]
                })
            };
            bits_of(low_bits(width))
                .flat_map(on)
                .map(|placement| placement.map(|it| it as u8))
                .collect()
        };
        Self((0..width).map(list).collect())
    }

    /// Raises `best`, which has a merit for each way in which `stones` stand on `slots`.
    #[inline(always)]
    pub fn combine(&self, rows: &Rows, slots: usize, stones: usize, best: &mut [Merit]) {
        let mut parts = vec![(slots, stones, 0, 0)];
        while let Some((slots, stones, before, after)) = parts.pop() {
            if stones == slots {
                continue;
            }
            let best = &mut best[before..];
            if slots <= LISTED_SLOTS {
                let (listed, plain) =
                    (self.0[stones].iter().map(|it| it.map(usize::from)), &rows.plain[after..]);
                if rows.removing.is_empty() {
                    listed.for_each(|[_, from, to]| best[from] = best[from].max(plain[to]));
                } else {
                    let (removing, in_mills) =
                        (&rows.removing[after..], &rows.slots_in_mills[after..]);
                    listed.for_each(|[slot, from, to]| {
                        best[from] =
                            best[from].max(either(plain[to], removing[to], in_mills[to], slot));
                    });
                }
                continue;
            }
            let (top, run) = (slots - 1, choose(slots - 1, stones) as usize);
            let holding = after + choose(top, stones + 1) as usize;
            let pairs = best[..run].iter_mut().zip(&rows.plain[holding..]);
            if rows.removing.is_empty() {
                pairs.for_each(|(best, &plain)| *best = plain.max(*best));
            } else {
                let removals = rows.removing[holding..].iter().zip(&rows.slots_in_mills[holding..]);
                for ((best, &plain), (&removing, &in_mills)) in pairs.zip(removals) {
                    *best = either(plain, removing, in_mills, top).max(*best);
                }
            }
            parts.extend(stones.checked_sub(1).map(|fewer| (top, fewer, before + run, holding)));
            parts.push((top, stones, before, after));
        }
    }
}

/// A stone that is placed on `slot` closes a mill if it then stands in one.
#[inline(always)]
fn either(plain: Merit, removing: Merit, slots_in_mills: u64, slot: usize) -> Merit {
    std::hint::select_unpredictable(slots_in_mills >> slot & 1 == 1, removing, plain)
}

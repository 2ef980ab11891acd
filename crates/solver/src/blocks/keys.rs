//! Listing the canonical keys, and finding them again.

use rayon::prelude::*;

use crate::contents::layout::{Entry, Layout, block_number, entry};
use crate::cpu::Cpu;
use crate::layers::running_totals;
use crate::ranking::{Ranker, Ranking};
use crate::subsets::{choose, successor, unrank};
use crate::symmetry::Canonizer;
use crate::{SolveError, SolveOptions};

const SETS_PER_JOB: u64 = 1 << 16;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(crate) struct Key {
    pub points: u64,
    /// How many different images it has.
    pub images: u16,
}

/// The canonical keys of one size.
pub(crate) struct Keys {
    pub list: Vec<Key>,
    pub directory: Vec<Entry>,
    ranking: Ranking,
}

/// What a loop needs to find keys. Being a copy, it can stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct KeyFinder<'a>(&'a [Entry], Ranker<'a>);

impl Keys {
    pub fn new(
        layout: &Layout,
        size: usize,
        cpu: Cpu,
        canonizer: &Canonizer,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let (points, order) = (layout.layers.points(), layout.symmetries.order());
        let count = choose(points, size);
        let list_part = |job: u64| {
            let first = unrank(job * SETS_PER_JOB, size, points);
            let length = SETS_PER_JOB.min(count - job * SETS_PER_JOB);
            options
                .spend(length)
                .map(|()| canonical_keys(cpu, canonizer, order, first, length as usize))
        };
        let parts: Vec<_> = match count.div_ceil(SETS_PER_JOB) {
            1 => vec![list_part(0)?],
            jobs => (0..jobs).into_par_iter().map(list_part).collect::<Result<_, _>>()?,
        };
        let (mut list, mut marks) =
            (Vec::with_capacity(layout.key_counts[size] as usize), Vec::new());
        for (keys, bitmap) in parts {
            list.extend(keys);
            marks.extend(bitmap);
        }
        let before = running_totals(marks.iter().map(|marks| marks.count_ones() as usize));
        let directory = marks.into_iter().zip(before).map(|(marks, before)| entry(marks, before));
        Ok(Self { list, directory: directory.collect(), ranking: Ranking::new(points, size) })
    }

    #[inline(always)]
    pub fn finder(&self) -> KeyFinder<'_> {
        KeyFinder(&self.directory, self.ranking.ranker())
    }
}

impl KeyFinder<'_> {
    /// The place in the list of a canonical key.
    #[inline(always)]
    pub fn find(self, key: u64) -> usize {
        let rank = self.1.rank(key);
        block_number(self.0[rank / 64], rank as u64) as usize
    }
}

/// The canonical ones among `length` sets from `set` on, and a bitmap of them.
fn canonical_keys(
    cpu: Cpu,
    canonizer: &Canonizer,
    order: usize,
    mut set: u64,
    length: usize,
) -> (Vec<Key>, Vec<u64>) {
    let (mut keys, mut marks) = (Vec::new(), vec![0; length.div_ceil(64)]);
    cpu.run(
        #[inline(always)]
        |cpu| {
            for place in 0..length {
                if let Some(fixing) = canonizer.fixing_if_canonical(cpu, set) {
                    let images = if fixing == 1 { order } else { order / fixing };
                    keys.push(Key { points: set, images: images as u16 });
                    marks[place / 64] |= 1 << (place % 64);
                }
                set = successor(set);
            }
        },
    );
    (keys, marks)
}

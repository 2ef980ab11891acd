//! Listing the canonical keys, and finding them again.
//!
//! A *directory* has an entry for each 64 sets of one size, by rank: a bitmap of the canonical ones,
//! and the number of canonical ones before them.

use std::sync::Arc;

use super::shape::Shape;
use super::symmetry::Canonizer;
use crate::bits::cpu::Cpu;
use crate::bits::ranking::{Ranker, Ranking};
use crate::bits::subsets::{choose, low_bits, running_totals, successor, unrank};
use crate::{SolveError, SolveOptions};

const SETS_PER_JOB: u64 = 1 << 16;

pub(crate) const ENTRY_BYTES: usize = 16;

type Entry = [u8; ENTRY_BYTES];

/// The number of a canonical key's block, from its rank and its entry. A file's directory can hold
/// any number, so the sum wraps; reading refuses what lies outside the cells.
#[inline(always)]
pub(crate) fn block_number(entry: Entry, rank: u64) -> u64 {
    let entry = u128::from_le_bytes(entry);
    let earlier = (entry as u64 & low_bits(rank as usize % 64)).count_ones();
    ((entry >> 64) as u64).wrapping_add(earlier.into())
}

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
    pub directory: Arc<[u8]>,
    ranking: Ranking,
}

/// What a loop needs to find keys. Being a copy, it can stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct KeyFinder<'a>(&'a [Entry], Ranker<'a>);

impl Keys {
    pub fn directory_bytes(shape: &Shape) -> u128 {
        u128::from(choose(shape.points, shape.key_size).div_ceil(64)) * ENTRY_BYTES as u128
    }

    pub fn bytes(shape: &Shape) -> u128 {
        u128::from(shape.keys) * size_of::<Key>() as u128 + Self::directory_bytes(shape)
    }

    /// Whether `directory` leads every rank to a block of `shape`.
    pub fn is_sound(shape: &Shape, directory: &[u8]) -> bool {
        let is_within = |&entry: &Entry| {
            let entry = u128::from_le_bytes(entry);
            (entry >> 64) + u128::from((entry as u64).count_ones()) <= shape.keys.into()
        };
        directory.as_chunks().0.iter().all(is_within)
    }

    pub fn new(
        shape: &Shape,
        canonizer: &Canonizer,
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        let (points, size, order, cpu) =
            (shape.points, shape.key_size, canonizer.symmetries.order(), options.cpu());
        let count = choose(points, size);
        let list_part = |job: u64| {
            let first = unrank(job * SETS_PER_JOB, size, points);
            let length = SETS_PER_JOB.min(count - job * SETS_PER_JOB);
            options
                .spend(length)
                .map(|()| canonical_keys(cpu, canonizer, order, first, length as usize))
        };
        let parts =
            options.each(count > SETS_PER_JOB, 0..count.div_ceil(SETS_PER_JOB), list_part)?;
        let (mut list, mut marks) = (Vec::with_capacity(shape.keys as usize), Vec::new());
        for (keys, bitmap) in parts {
            list.extend(keys);
            marks.extend(bitmap);
        }
        let before = running_totals(marks.iter().map(|marks| marks.count_ones() as usize));
        let entry = |(marks, before)| (u128::from(marks) | (before as u128) << 64).to_le_bytes();
        let directory: Vec<Entry> = marks.into_iter().zip(before).map(entry).collect();
        Ok(Self {
            list,
            directory: directory.as_flattened().into(),
            ranking: Ranking::new(points, size),
        })
    }

    #[inline(always)]
    pub fn finder(&self) -> KeyFinder<'_> {
        KeyFinder(self.directory.as_chunks().0, self.ranking.ranker())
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

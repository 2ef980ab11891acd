//! The blocks of a layout, with the look-ups that find their cells quickly.

use std::ops::Range;

use rayon::prelude::*;

use crate::contents::layout::{Entry, Layout, block_number, entry};
use crate::cpu::Cpu;
use crate::layers::running_totals;
use crate::ranking::Ranking;
use crate::subsets::{choose, low_bits, successor, unrank_within};
use crate::symmetry::Canonizer;
use crate::{SolveError, SolveOptions};

/// Below this many positions, neither symmetry nor threads repay their set-up.
pub(crate) const SMALL: u128 = 200_000;
const REGIONS_PER_LAYER: usize = 256;
const FEWEST_REGION_CELLS: usize = 1 << 15;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(crate) struct Key {
    pub points: u64,
    /// How many different images it has.
    pub images: u16,
}

/// Consecutive blocks of one layer, which one thread writes at a time.
pub(crate) struct Region {
    pub layer: usize,
    pub blocks: Range<usize>,
    pub cells: usize,
}

/// The canonical keys of one size.
pub(crate) struct Keys {
    pub list: Vec<Key>,
    pub directory: Vec<Entry>,
    ranking: Ranking,
}

impl Keys {
    /// The place in the list of a canonical key.
    #[inline(always)]
    pub fn find(&self, key: u64) -> usize {
        let rank = self.ranking.rank(key);
        block_number(self.directory[rank / 64], rank as u64) as usize
    }
}

/// The blocks of one layer.
#[derive(Clone, Copy)]
pub(crate) struct LayerBlocks<'a> {
    pub keys: &'a Keys,
    /// Ranks the stones within a block.
    pub ranking: &'a Ranking,
    pub first_region: usize,
    /// A region has 2 to this power of blocks.
    pub region_shift: u32,
}

impl LayerBlocks<'_> {
    /// The key and the other stones of the position at `offset` in `region`.
    #[inline(always)]
    pub fn decode(self, cpu: Cpu, region: &Region, offset: usize) -> (Key, u64) {
        let key = self.keys.list[region.blocks.start + offset / self.ranking.count];
        (key, cpu.spread(self.ranking.unrank(offset % self.ranking.count), key.points))
    }
}

pub(crate) struct Blocks {
    pub layout: Layout,
    pub cpu: Cpu,
    pub canonizer: Canonizer,
    pub regions: Vec<Region>,
    /// By the size of the key.
    keys: Vec<Option<Keys>>,
    rankings: Vec<Ranking>,
    /// For each layer its ranking, first region and region shift.
    layers: Vec<(usize, usize, u32)>,
}

impl Blocks {
    /// The bytes that the blocks of `layout` take.
    pub fn bytes(layout: &Layout) -> u128 {
        let keys: u128 = layout.key_counts.iter().map(|&count| u128::from(count)).sum();
        keys * size_of::<Key>() as u128 + layout.directory_bytes()
    }

    pub fn new(layout: Layout, options: &SolveOptions) -> Result<Self, SolveError> {
        let (cpu, canonizer) = (Cpu::new(options.portable), Canonizer::new(&layout.symmetries));
        let (keys, regions, rankings, layers) = Default::default();
        let mut blocks = Self { layout, cpu, canonizer, keys, regions, rankings, layers };
        for size in 0..=blocks.layout.layers.points() {
            let keys =
                (blocks.layout.key_counts[size] > 0).then(|| blocks.list_keys(size, options));
            blocks.keys.push(keys.transpose()?);
        }
        for layer in 0..blocks.layout.layers.list().len() {
            options.spend(1)?;
            blocks.add_layer(layer);
        }
        Ok(blocks)
    }

    fn add_layer(&mut self, layer: usize) {
        let sizes = self.layout.sizes(layer);
        let fits = |known: &Ranking| (known.width, known.size) == (sizes.room, sizes.stones);
        let ranking = self.rankings.iter().position(fits).unwrap_or_else(|| {
            self.rankings.push(Ranking::new(sizes.room, sizes.stones).listed());
            self.rankings.len() - 1
        });
        let (count, block) = (self.layout.key_counts[sizes.key] as usize, sizes.block() as usize);
        let per_region = count.div_ceil(REGIONS_PER_LAYER).max(FEWEST_REGION_CELLS.div_ceil(block));
        let per_region = per_region.next_power_of_two();
        self.layers.push((ranking, self.regions.len(), per_region.ilog2()));
        self.regions.extend((0..count).step_by(per_region).map(|first| {
            let blocks = first..count.min(first + per_region);
            Region { layer, cells: blocks.len() * block, blocks }
        }));
    }

    fn list_keys(&self, size: usize, options: &SolveOptions) -> Result<Keys, SolveError> {
        const KEYS_PER_JOB: u64 = 1 << 16;
        let points = self.layout.layers.points();
        let count = choose(points, size);
        let list_part = |job: u64| {
            let first = unrank_within(job * KEYS_PER_JOB, size, low_bits(points));
            let length = KEYS_PER_JOB.min(count - job * KEYS_PER_JOB);
            options.spend(length).map(|()| self.canonical_keys(first, length as usize))
        };
        let parts: Vec<_> = match count.div_ceil(KEYS_PER_JOB) {
            1 => vec![list_part(0)?],
            jobs => (0..jobs).into_par_iter().map(list_part).collect::<Result<_, _>>()?,
        };
        let mut list = Vec::with_capacity(self.layout.key_counts[size] as usize);
        let mut marks = Vec::new();
        for (keys, bitmap) in parts {
            list.extend(keys);
            marks.extend(bitmap);
        }
        let before = running_totals(marks.iter().map(|marks| marks.count_ones() as usize));
        let directory = marks.into_iter().zip(before).map(|(marks, before)| entry(marks, before));
        Ok(Keys { list, directory: directory.collect(), ranking: Ranking::new(points, size) })
    }

    /// The canonical ones among `length` sets from `set` on, and a bitmap of them.
    fn canonical_keys(&self, mut set: u64, length: usize) -> (Vec<Key>, Vec<u64>) {
        let (mut keys, mut marks) = (Vec::new(), vec![0; length.div_ceil(64)]);
        let order = self.layout.symmetries.order();
        self.cpu.run(
            #[inline(always)]
            |cpu| {
                for place in 0..length {
                    if let Some(fixing) = self.canonizer.fixing_if_canonical(cpu, set) {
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

    pub fn is_small(&self) -> bool {
        self.layout.cells() < SMALL
    }

    #[inline]
    pub fn board(&self) -> u64 {
        low_bits(self.layout.layers.points())
    }

    #[inline]
    pub fn layer(&self, layer: usize) -> LayerBlocks<'_> {
        let (ranking, first_region, region_shift) = self.layers[layer];
        let keys = self.keys[self.layout.sizes(layer).key].as_ref().expect("every layer has keys");
        LayerBlocks { keys, ranking: &self.rankings[ranking], first_region, region_shift }
    }

    /// The directory of the layout.
    pub fn directory(&self) -> impl Iterator<Item = &Entry> {
        self.keys.iter().flatten().flat_map(|keys| &keys.directory)
    }

    /// Cuts `bytes` into the parts of all regions, where a cell takes `cell_bits`.
    pub fn split<'b>(
        &self,
        mut bytes: &'b mut [u8],
        cell_bits: usize,
    ) -> impl Iterator<Item = &'b mut [u8]> {
        let lengths = self.regions.iter().map(move |region| (region.cells * cell_bits).div_ceil(8));
        lengths.map_while(move |length| bytes.split_off_mut(..length))
    }
}

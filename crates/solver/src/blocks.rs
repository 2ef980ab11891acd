//! The blocks of a layout, with the look-ups that find their cells quickly.

use std::ops::Range;

use ponghauki_rules::{Position, Variant};
use rayon::prelude::*;

use crate::batch::Batch;
use crate::contents::layout::{Entry, KeyedBy, Layout, SMALL, block_number, entry};
use crate::cpu::Cpu;
use crate::layers::running_totals;
use crate::ranking::{Ranker, Ranking};
use crate::subsets::{choose, low_bits, successor, unrank};
use crate::symmetry::Canonizer;
use crate::{SolveError, SolveOptions};

const REGIONS_PER_LAYER: usize = 256;
const FEWEST_REGION_CELLS: usize = 1 << 15;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(crate) struct Key {
    pub points: u64,
    /// How many different images it has.
    pub images: u16,
}

/// Consecutive blocks of one layer, which one thread writes at a time. Where the key is all
/// stones, it is one block.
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

/// What a loop needs to find keys. Being a copy, it can stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct KeyFinder<'a>(&'a [Entry], Ranker<'a>);

impl Keys {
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
        keys * size_of::<Key>() as u128
            + layout.directory_bytes()
            + Canonizer::bytes(&layout.symmetries) as u128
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
            self.rankings.push(Ranking::new(sizes.room, sizes.stones).two_way());
            self.rankings.len() - 1
        });
        let (count, block) = (self.layout.key_counts[sizes.key] as usize, sizes.block() as usize);
        let per_region = count.div_ceil(REGIONS_PER_LAYER).max(FEWEST_REGION_CELLS.div_ceil(block));
        let is_crowded = self.layout.keyed_by == KeyedBy::Occupied;
        let per_region = if is_crowded { 1 } else { per_region.next_power_of_two() };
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
            let first = unrank(job * KEYS_PER_JOB, size, points);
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

    /// Fills `batch` with the positions at `offsets` in `region`. The offsets are used up.
    pub fn decode(&self, region: &Region, offsets: &mut [usize], batch: &mut Batch) {
        let (layer, keyed_by, board) =
            (self.layer(region.layer), self.layout.keyed_by, self.board());
        let (keys, ranking) = (&layer.keys.list[region.blocks.clone()], layer.ranking);
        batch.resize(offsets.len());
        let Batch { movers, waiters, images } = batch;
        let (others, stones) =
            if keyed_by == KeyedBy::Waiter { (waiters, movers) } else { (movers, waiters) };
        let (others, stones, images) = (&mut others[..], &mut stones[..], &mut images[..]);
        self.cpu.run(
            #[inline(always)]
            move |cpu| {
                if keyed_by == KeyedBy::Occupied {
                    let key = keys[0];
                    images.fill(key.images);
                    ranking.unrank_all(offsets.iter().copied(), stones);
                    for (waiter, mover) in stones.iter_mut().zip(others) {
                        *waiter = cpu.spread(*waiter, board ^ key.points);
                        *mover = key.points ^ *waiter;
                    }
                    return;
                }
                for ((offset, points), images) in offsets.iter_mut().zip(&mut *others).zip(images) {
                    let key = keys[*offset / ranking.count];
                    (*offset, *points, *images) = (*offset % ranking.count, key.points, key.images);
                }
                ranking.unrank_all(offsets.iter().copied(), stones);
                for (stones, key) in stones.iter_mut().zip(others) {
                    *stones = cpu.spread(*stones, *key);
                }
            },
        );
    }

    /// The positions at `offsets` in `region`, on ply 0, each with its number of images.
    pub fn positions<'a>(
        &'a self,
        variant: &'a Variant,
        region: &'a Region,
        mut offsets: impl Iterator<Item = usize> + 'a,
    ) -> impl Iterator<Item = (Position, u16)> + 'a {
        let (layer, mut batch) = (self.layout.layers.list()[region.layer], Batch::default());
        let batches = std::iter::from_fn(move || {
            self.decode(region, &mut offsets.by_ref().take(256).collect::<Vec<_>>(), &mut batch);
            let positions =
                batch.iter().map(|(mover, waiter)| layer.position(variant, mover, waiter));
            let weighed = positions
                .zip(&batch.images)
                .filter_map(|(position, &images)| Some((position?, images)));
            Some(weighed.collect::<Vec<_>>()).filter(|positions| !positions.is_empty())
        });
        batches.flatten()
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

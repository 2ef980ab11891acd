//! The blocks of a layout, with the look-ups that find their cells quickly.

mod keys;

use std::ops::Range;

use ponghauki_rules::{Position, Variant};

use crate::batch::Batch;
use crate::contents::layout::{Entry, KeyedBy, Layout, SMALL};
use crate::cpu::Cpu;
use crate::ranking::Ranking;
use crate::subsets::low_bits;
use crate::symmetry::Canonizer;
use crate::{SolveError, SolveOptions};
pub(crate) use keys::Key;
use keys::Keys;

const REGIONS_PER_LAYER: usize = 256;
const FEWEST_REGION_CELLS: usize = 1 << 15;

/// Consecutive blocks of one layer, which one thread writes at a time. Where the key is all
/// stones, it is one block.
pub(crate) struct Region {
    pub layer: usize,
    pub blocks: Range<usize>,
    pub cells: usize,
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
        let list = |size| {
            (layout.key_counts[size] > 0)
                .then(|| Keys::new(&layout, size, cpu, &canonizer, options))
        };
        let keys = (0..=layout.layers.points())
            .map(|size| list(size).transpose())
            .collect::<Result<_, _>>()?;
        let (regions, rankings, layers) = Default::default();
        let mut blocks = Self { layout, cpu, canonizer, keys, regions, rankings, layers };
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

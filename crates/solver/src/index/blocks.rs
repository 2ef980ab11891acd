//! The blocks of a layer, with the look-ups that find their cells quickly.

use std::sync::Arc;

use super::keys::{Key, Keys};
use super::shape::{KeyedBy, Shape};
use super::symmetry::{Canonizer, Symmetries};
use crate::bits::cpu::Cpu;
use crate::bits::ranking::{Ranking, with_ranker};
use crate::bits::subsets::low_bits;
use crate::{SolveError, SolveOptions};

const REGIONS_PER_LAYER: usize = 256;
const FEWEST_REGION_CELLS: usize = 1 << 15;

/// Makes the [`Blocks`] of layers, which share its lists of keys and its rankings.
pub(crate) struct Indexer {
    cpu: Cpu,
    canonizer: Arc<Canonizer>,
    /// By the size of the key.
    keys: Vec<Option<Arc<Keys>>>,
    rankings: Vec<Arc<Ranking>>,
}

impl Indexer {
    /// The bytes that it takes after it has met all these shapes.
    pub fn bytes<'a>(symmetries: &Symmetries, shapes: impl Iterator<Item = &'a Shape>) -> u128 {
        let mut by_size = [0; 65];
        shapes.for_each(|shape| by_size[shape.key_size] = Keys::bytes(shape));
        by_size.iter().sum::<u128>() + Canonizer::bytes(symmetries) as u128
    }

    pub fn new(symmetries: &Symmetries, options: &SolveOptions) -> Self {
        let (cpu, canonizer) = (options.cpu(), Arc::new(Canonizer::new(symmetries)));
        Self { cpu, canonizer, keys: vec![None; symmetries.points() + 1], rankings: Vec::new() }
    }

    pub fn blocks(&mut self, shape: Shape, options: &SolveOptions) -> Result<Blocks, SolveError> {
        let keys = match &mut self.keys[shape.key_size] {
            Some(keys) => keys,
            none => none.insert(Arc::new(Keys::new(&shape, &self.canonizer, options)?)),
        };
        let (keys, ranking) = (keys.clone(), self.ranking(shape.slots, shape.stones));
        let per_region = match shape.keyed_by {
            KeyedBy::Occupied => 1,
            KeyedBy::Waiter | KeyedBy::Mover => (keys.list.len().div_ceil(REGIONS_PER_LAYER))
                .max(FEWEST_REGION_CELLS.div_ceil(ranking.count)),
        };
        let (cpu, canonizer) = (self.cpu, self.canonizer.clone());
        let region_shift = per_region.next_power_of_two().ilog2();
        Ok(Blocks { shape, cpu, canonizer, keys, ranking, region_shift })
    }

    /// That of the `size`-subsets of `width` points.
    pub fn ranking(&mut self, width: usize, size: usize) -> Arc<Ranking> {
        let fits = |known: &&Arc<Ranking>| (known.width, known.size) == (width, size);
        self.rankings.iter().find(fits).cloned().unwrap_or_else(|| {
            let ranking = Arc::new(Ranking::new(width, size).two_way());
            self.rankings.push(ranking.clone());
            ranking
        })
    }
}

/// The blocks of one layer. Consecutive ones form a *region*, which one thread writes at a time.
/// Where the key is all stones, a region is one block.
pub(crate) struct Blocks {
    pub shape: Shape,
    pub cpu: Cpu,
    pub canonizer: Arc<Canonizer>,
    pub keys: Arc<Keys>,
    /// Ranks the stones within a block.
    pub ranking: Arc<Ranking>,
    /// A region has 2 to this power of blocks.
    pub region_shift: u32,
}

/// Positions of one layer that pass through the solver's loops together.
#[derive(Default)]
pub(crate) struct Batch {
    pub movers: Vec<u64>,
    pub waiters: Vec<u64>,
    /// How many images the key of each has.
    pub images: Vec<u16>,
}

impl Blocks {
    /// The keys of each region.
    pub fn regions(&self) -> std::slice::Chunks<'_, Key> {
        self.keys.list.chunks(1 << self.region_shift)
    }

    /// Cuts the layer's `cells`, each of `bytes` bytes, into those of each region.
    pub fn split<'a>(&self, cells: &'a mut [u8], bytes: usize) -> std::slice::ChunksMut<'a, u8> {
        cells.chunks_mut((self.ranking.count * bytes) << self.region_shift)
    }

    /// Finds the offsets of `positions`, which begin with the mover's and the waiter's stones, and
    /// fetches their `cells`, of `bytes` bytes each. Those that share a key are best given together.
    pub fn locate(
        &self,
        positions: &[(u64, u64, usize)],
        offsets: &mut Vec<usize>,
        (cells, bytes): (&[u8], usize),
    ) {
        offsets.resize(positions.len(), 0);
        let (shape, canonizer, offsets) = (self.shape, &*self.canonizer, &mut offsets[..]);
        let (finder, ranker, block) =
            (self.keys.finder(), self.ranking.ranker(), self.ranking.count);
        let (address, is_symmetric) = (cells.as_ptr().addr(), canonizer.symmetries.order() > 1);
        self.cpu.run(
            #[inline(always)]
            move |cpu| {
                let (mut latest, mut first, mut symmetry, mut room) = (None, 0, 0, 0);
                with_ranker!(ranker => for (offset, &(mover, waiter, _)) in offsets.iter_mut().zip(positions) {
                    let (mut key, stones) = shape.split(mover, waiter);
                    if latest.replace(key) != Some(key) {
                        if is_symmetric {
                            let least = canonizer.least(cpu, key);
                            (key, symmetry) = (least.image, least.first);
                        }
                        (first, room) = (finder.find(key) * block, shape.room(key));
                    }
                    *offset = first + ranker.rank(cpu.squeeze(canonizer.symmetries.apply(symmetry, stones), room));
                    cpu.prefetch(address + *offset * bytes);
                });
            },
        );
    }

    /// Fills `batch` with the positions at `offsets` in `region` of a stage with cycles. The offsets are used up.
    pub fn decode(&self, region: usize, offsets: &mut [usize], batch: &mut Batch) {
        let (keys, ranking) = (&self.keys.list[region << self.region_shift..], &*self.ranking);
        let Batch { movers, waiters, images } = batch;
        movers.resize(offsets.len(), 0);
        waiters.resize(offsets.len(), 0);
        images.resize(offsets.len(), 0);
        let (movers, waiters, images) = (&mut movers[..], &mut waiters[..], &mut images[..]);
        let keyed_by = self.shape.keyed_by;
        self.cpu.run(
            #[inline(always)]
            move |cpu| {
                if keyed_by == KeyedBy::Occupied {
                    let key = keys[0];
                    images.fill(key.images);
                    ranking.unrank_all(offsets.iter().copied(), waiters);
                    let gaps = low_bits(self.shape.points) ^ key.points;
                    for (waiter, mover) in waiters.iter_mut().zip(movers) {
                        *waiter = cpu.spread(*waiter, gaps);
                        *mover = key.points ^ *waiter;
                    }
                    return;
                }
                for ((offset, waiter), images) in offsets.iter_mut().zip(&mut *waiters).zip(images)
                {
                    let key = keys[*offset / ranking.count];
                    (*offset, *waiter, *images) = (*offset % ranking.count, key.points, key.images);
                }
                ranking.unrank_all(offsets.iter().copied(), movers);
                for (mover, waiter) in movers.iter_mut().zip(waiters) {
                    *mover = cpu.spread(*mover, *waiter);
                }
            },
        );
    }
}

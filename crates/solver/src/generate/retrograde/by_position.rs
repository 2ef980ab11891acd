//! Taking moves back where the key is the side that has just moved.
//!
//! The parents of a position then share one block, whose key is the other side's stones. So
//! symmetry is worked out once for each position, which is sent to that block as a message, and all
//! its moves touch nearby cells.

use ponghauki_rules::{MillsProtect, PointSet};

use super::ply::{Ply, Target};
use crate::SolveError;
use crate::bits::ranking::with_ranker;
use crate::bits::subsets::bits_of;
use crate::generate::steps::Direction;
use crate::index::blocks::Batch;
use crate::index::shape::Shape;

/// Cells are fetched as their offsets become known, and updated when this many have gathered.
const GATHERED: usize = 192;
/// Room for those, and for the 64 that can come between two checks.
const ROOM: usize = 256;

/// The stones that have moved, turned to fit the canonical key of a block.
#[derive(Clone, Copy, Default)]
struct Message {
    key: u64,
    stones: u64,
    block: usize,
}

/// The messages of one worker.
#[derive(Default)]
pub(super) struct Messages {
    waiting: Vec<Message>,
    sorted: Vec<Message>,
    /// For each region, where its sorted messages end.
    ends: Vec<usize>,
}

impl Messages {
    /// The messages that all workers together may hold. More of them meet more often in the cache.
    pub fn most(shape: &Shape) -> usize {
        (shape.cells() / 256).min(1 << 17) as usize
    }

    pub fn bytes(shape: &Shape) -> u128 {
        (3 * size_of::<Message>() * Self::most(shape)) as u128
    }

    /// Addresses `batch`, after a delivery if `most` messages are waiting.
    pub fn address(&mut self, ply: &Ply, batch: &Batch, most: usize) -> Result<(), SolveError> {
        if self.waiting.len() >= most {
            self.deliver(ply)?;
        }
        let (blocks, messages) = (ply.blocks, &mut self.waiting);
        let (finder, canonizer) = (blocks.keys.finder(), &*blocks.canonizer);
        let (Batch { movers: keys, waiters: moved, images }, symmetries) =
            (batch, &canonizer.symmetries);
        if symmetries.order() == 1 {
            let message = |(&key, &stones)| Message { key, stones, block: finder.find(key) };
            messages.extend(keys.iter().zip(moved).map(message));
            return Ok(());
        }
        let start = messages.len();
        messages.resize(start + keys.len(), Message::default());
        let (plain, mut symmetric) = (&mut messages[start..], Vec::new());
        let count = blocks.cpu.run(
            #[inline(always)]
            |cpu| {
                let mut count = 0;
                for (index, ((&key, &stones), &images)) in
                    keys.iter().zip(moved).zip(images).enumerate()
                {
                    let least = canonizer.least(cpu, key);
                    if least.count == 1 && usize::from(images) == symmetries.order() {
                        let stones = symmetries.apply(least.first, stones);
                        plain[count] = Message { key: least.image, stones, block: 0 };
                        count += 1;
                    } else {
                        symmetric.push((index, least));
                    }
                }
                count
            },
        );
        messages.truncate(start + count);
        blocks.cpu.run(
            #[inline(always)]
            move |cpu| {
                for (index, least) in symmetric {
                    let mut routes =
                        canonizer.routes((moved[index], images[index]), keys[index], least);
                    while let Some(symmetry) = routes.next(cpu) {
                        let stones = symmetries.apply(symmetry, moved[index]);
                        messages.push(Message { key: least.image, stones, block: 0 });
                    }
                }
                // In a loop of its own, its cache misses overlap.
                for message in &mut messages[start..] {
                    message.block = finder.find(message.key);
                }
            },
        );
        Ok(())
    }

    pub fn deliver(&mut self, ply: &Ply) -> Result<(), SolveError> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        self.sort(ply.blocks.regions().len(), ply.blocks.region_shift);
        let (mut busy, mut start) = (Vec::new(), 0);
        for (region, &end) in self.ends.iter().enumerate() {
            let messages = &self.sorted[std::mem::replace(&mut start, end)..end];
            if !messages.is_empty() {
                match ply.try_lock(region) {
                    Some(mut target) => take_back(ply, messages, region, &mut target)?,
                    None => busy.push((region, messages)),
                }
            }
        }
        busy.into_iter().try_for_each(|(region, messages)| {
            take_back(ply, messages, region, &mut ply.lock(region))
        })
    }

    /// A counting sort.
    fn sort(&mut self, regions: usize, region_shift: u32) {
        self.ends.clear();
        self.ends.resize(regions, 0);
        self.sorted.resize(self.sorted.len().max(self.waiting.len()), Message::default());
        let (ends, sorted) = (&mut self.ends[..], &mut self.sorted[..]);
        self.waiting.iter().for_each(|message| ends[message.block >> region_shift] += 1);
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for message in self.waiting.drain(..) {
            let end = &mut ends[message.block >> region_shift];
            sorted[*end] = message;
            *end += 1;
        }
    }
}

fn take_back(
    ply: &Ply,
    messages: &[Message],
    region: usize,
    target: &mut Target,
) -> Result<(), SolveError> {
    let (variant, blocks) = (ply.variant, ply.blocks);
    blocks.cpu.run(
        #[inline(always)]
        move |cpu| {
            let (ranking, prefetcher) = (&*blocks.ranking, ply.prefetcher(region));
            let (ranker, first_block) = (ranking.ranker(), region << blocks.region_shift);
            let (mut offsets, mut count, board) = ([0; ROOM], 0, variant.points().bits());
            // A macro, since a closure could be compiled without the processor's features.
            macro_rules! for_each_move {
                (|$stones:pat, $key:pat, $room:pat_param| $bit:pat in $bits:expr => $changed:expr) => {
                    for &Message { key, stones, block } in messages {
                        let (first, squeezed) = ((block - first_block) * ranking.count, cpu.squeeze(stones, board ^ key));
                        let ($stones, $key, $room) = (stones, key, board ^ key);
                        for $bit in bits_of($bits) {
                            let offset = first + ranker.rank(squeezed ^ $changed);
                            prefetcher.fetch(cpu, offset);
                            offsets[count % ROOM] = offset;
                            count += 1;
                        }
                        if count >= GATHERED {
                            ply.update(target, &mut offsets[..count])?;
                            count = 0;
                        }
                    }
                };
            }
            let removes = !variant.mills().is_empty() && blocks.shape.layer.waiter.placed > 0;
            let all_can_be_safe = variant.mills_protect() == MillsProtect::Always;
            for pairs in ply.slides {
                if !removes {
                    with_ranker!(ranker => for_each_move!(
                        |stones, key, room| pair in pairs.open(stones, key, Direction::Backward)
                        => cpu.squeeze(pairs.ends[pair], room)
                    ));
                    continue;
                }
                // A stone that stands in a mill did not arrive quietly, unless none could be removed.
                with_ranker!(ranker => for_each_move!(
                    |stones, key, room| pair in {
                        let is_idle = all_can_be_safe && variant.removable(PointSet::from_bits(key)).is_empty();
                        let closers = if is_idle { 0 } else { variant.in_mills(PointSet::from_bits(stones)).bits() };
                        pairs.open(stones, key, Direction::Backward) & pairs.clear_of(closers)
                    } => cpu.squeeze(pairs.ends[pair], room)
                ));
            }
            if ply.passes {
                for_each_move!(|stones, key, _| _ in u64::from(ply.can_pass(stones, key)) => 0);
            }
            ply.update(target, &mut offsets[..count])
        },
    )
}

//! Reading the frontier, and addressing each position to the block of its neighbours.

use super::delivery::Sorter;
use super::{Link, Ply};
use crate::SolveError;
use crate::blocks::{Blocks, Keys, Region};
use crate::cpu::Cpu;
use crate::layers::MoveKind;
use crate::steps::Direction;
use crate::subsets::bits_of;

/// A position of the frontier.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub key: u64,
    /// The other side's stones.
    pub stones: u64,
    /// How many positions it stands for by symmetry.
    pub images: u16,
}

/// The stones that move, turned to fit the block that the other side's stones are the key of.
#[derive(Clone, Copy, Default)]
pub(super) struct Message {
    pub block: usize,
    pub stones: u64,
}

/// The buffers of one thread.
#[derive(Default)]
pub(super) struct Worker {
    /// The layer that the messages come from.
    layer: usize,
    offsets: Vec<usize>,
    found: Vec<Found>,
    /// One for each position. Its moves are made on delivery.
    quiet: Vec<Message>,
    /// One for each capture, which changes the key and so is made before.
    captures: Vec<Message>,
    sorter: Sorter,
}

impl Worker {
    /// Addresses the positions of `region` whose offsets `list` gives.
    pub fn read(
        &mut self,
        ply: &Ply,
        region: usize,
        list: impl FnOnce(&mut Vec<usize>),
    ) -> Result<(), SolveError> {
        let (expansion, region) = (ply.expansion, &ply.expansion.blocks.regions[region]);
        if region.layer != self.layer || self.quiet.len().max(self.captures.len()) >= ply.mailing {
            self.deliver(ply)?;
            self.layer = region.layer;
        }
        self.offsets.clear();
        list(&mut self.offsets);
        ply.options.spend(self.offsets.len() as u64)?;
        self.decode(&expansion.blocks, region);
        ply.visitor.inspect(region.layer, &mut self.found)?;

        let mut links = expansion.links[region.layer].iter();
        if let Some(link) = links.clone().find(|link| link.kind != MoveKind::Capture) {
            self.address_quiet(&expansion.blocks, link);
        }
        if let Some(link) = links.find(|link| link.kind == MoveKind::Capture) {
            self.address_captures(ply, link);
        }
        Ok(())
    }

    /// Delivers all messages.
    pub fn deliver(&mut self, ply: &Ply) -> Result<(), SolveError> {
        for link in &ply.expansion.links[self.layer] {
            let messages =
                if link.kind == MoveKind::Capture { &self.captures } else { &self.quiet };
            self.sorter.deliver(ply, link, messages)?;
        }
        self.quiet.clear();
        self.captures.clear();
        Ok(())
    }

    fn decode(&mut self, blocks: &Blocks, region: &Region) {
        let layer = blocks.layer(region.layer);
        self.found.clear();
        blocks.cpu.run(
            #[inline(always)]
            |cpu| {
                for &offset in &self.offsets {
                    let (key, stones) = layer.decode(cpu, region, offset);
                    self.found.push(Found { key: key.points, stones, images: key.images });
                }
            },
        );
    }

    fn address_quiet(&mut self, blocks: &Blocks, link: &Link) {
        let keys = blocks.layer(link.target).keys;
        blocks.cpu.run(
            #[inline(always)]
            |cpu| {
                for found in &self.found {
                    address(cpu, blocks, keys, found, [found.stones, found.key], &mut self.quiet);
                }
            },
        );
    }

    fn address_captures(&mut self, ply: &Ply, link: &Link) {
        let (blocks, direction) = (&ply.expansion.blocks, ply.expansion.direction);
        let keys = blocks.layer(link.target).keys;
        blocks.cpu.run(
            #[inline(always)]
            |cpu| {
                for pairs in &ply.expansion.steps(link.side).captures {
                    for found @ &Found { key, stones, .. } in &self.found {
                        let victims = match direction {
                            Direction::Forward => stones,
                            Direction::Backward => !(key | stones),
                        };
                        for pair in bits_of(pairs.open(key, stones, victims, direction)) {
                            let sets = [stones ^ pairs.jumped(pair), key ^ pairs.ends[pair]];
                            address(cpu, blocks, keys, found, sets, &mut self.captures);
                        }
                    }
                }
            },
        );
    }
}

/// Addresses `stones` to the block of `key`, on behalf of `origin`.
///
/// A symmetric key's block holds each position under all symmetries that fix the key. So every
/// symmetry that makes `key` canonical gives a message, and of those that map the origin's key alike
/// only the first does: the others are sent by the origin's copies.
#[inline(always)]
fn address(
    cpu: Cpu,
    blocks: &Blocks,
    keys: &Keys,
    origin: &Found,
    [key, stones]: [u64; 2],
    messages: &mut Vec<Message>,
) {
    let symmetries = &blocks.layout.symmetries;
    if symmetries.order() == 1 {
        return messages.push(Message { block: keys.find(key), stones });
    }
    let least = blocks.canonizer.least(cpu, key);
    let block = keys.find(least.image);
    let has_copies = usize::from(origin.images) < symmetries.order();
    if least.count == 1 && !has_copies {
        return messages.push(Message { block, stones: symmetries.apply(least.first, stones) });
    }
    let mut next = Some(least.first);
    for left in (0..least.count).rev() {
        let Some(symmetry) = next else { break };
        let image = symmetries.apply(symmetry, origin.key);
        if !has_copies || blocks.canonizer.first_mapping(origin.key, image, 0) == next {
            messages.push(Message { block, stones: symmetries.apply(symmetry, stones) });
        }
        if left > 0 {
            next = blocks.canonizer.first_mapping(key, least.image, symmetry + 1);
        }
    }
}

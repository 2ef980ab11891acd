//! Expansion where the key is the side whose stones move.
//!
//! The neighbours of a position then share one block, whose key is the other side's stones. So
//! symmetry is worked out once for each position, which is sent to that block as a message, and all
//! its moves touch nearby cells.

use super::delivery::{Message, Sorter};
use super::ply::{Link, Ply};
use crate::SolveError;
use crate::batch::Batch;
use crate::contents::layout::Layout;
use crate::layers::MoveKind;
use crate::steps::Direction;
use crate::subsets::bits_of;

/// The messages of one worker.
#[derive(Default)]
pub(super) struct Outbox {
    /// The layer that they come from.
    layer: usize,
    /// One for each position. Its moves are made on delivery.
    quiet: Vec<Message>,
    /// One for each capture, which changes the key and so is made before.
    captures: Vec<Message>,
    sorter: Sorter,
    /// Working space for captures.
    captured: (Batch, Vec<u64>),
}

/// Messages before symmetry has turned them.
struct Unturned<'a> {
    keys: &'a [u64],
    stones: &'a [u64],
    /// The key that each comes from, and its number of images.
    origins: &'a [u64],
    images: &'a [u16],
}

impl Outbox {
    /// The messages that all workers together may hold. More of them meet more often in the cache.
    pub fn most_messages(layout: &Layout) -> usize {
        (layout.cells() / 512).min(1 << 17) as usize
    }

    pub fn bytes(layout: &Layout) -> u128 {
        (3 * size_of::<Message>() * Self::most_messages(layout)) as u128
    }

    /// Addresses positions of `layer`, after a delivery if `mailing` messages are waiting.
    pub fn address(
        &mut self,
        ply: &Ply,
        layer: usize,
        batch: &Batch,
        mailing: usize,
    ) -> Result<(), SolveError> {
        if layer != self.layer || self.quiet.len().max(self.captures.len()) >= mailing {
            self.deliver(ply)?;
            self.layer = layer;
        }
        let mut links = ply.expansion.links[layer].iter();
        if let Some(link) = links.clone().find(|link| link.kind != MoveKind::Capture) {
            let (moving, still) = batch.moving_and_still(ply.expansion.direction);
            let unturned =
                Unturned { keys: still, stones: moving, origins: moving, images: &batch.images };
            address(ply, link, unturned, &mut self.quiet);
        }
        if let Some(link) = links.find(|link| link.kind == MoveKind::Capture) {
            let (after, origins) = &mut self.captured;
            list_captures(ply, link, batch, after, origins);
            let unturned = Unturned {
                keys: &after.movers,
                stones: &after.waiters,
                origins,
                images: &after.images,
            };
            address(ply, link, unturned, &mut self.captures);
        }
        Ok(())
    }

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
}

fn address(ply: &Ply, link: &Link, unturned: Unturned, messages: &mut Vec<Message>) {
    let blocks = &ply.expansion.blocks;
    let (finder, symmetries) = (blocks.layer(link.target).keys.finder(), &blocks.layout.symmetries);
    let Unturned { keys, stones, origins, images } = unturned;
    if symmetries.order() == 1 {
        let message = |(&key, &stones)| Message { key, stones, block: finder.find(key) };
        return messages.extend(keys.iter().zip(stones).map(message));
    }
    let start = messages.len();
    messages.resize(start + keys.len(), Message::default());
    let (plain, mut symmetric) = (&mut messages[start..], Vec::new());
    let count = blocks.cpu.run(
        #[inline(always)]
        |cpu| {
            let mut count = 0;
            for (index, ((&key, &stones), &images)) in
                keys.iter().zip(stones).zip(images).enumerate()
            {
                let least = blocks.canonizer.least(cpu, key);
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
                    blocks.canonizer.routes((origins[index], images[index]), keys[index], least);
                while let Some(symmetry) = routes.next(cpu) {
                    let stones = symmetries.apply(symmetry, stones[index]);
                    messages.push(Message { key: least.image, stones, block: 0 });
                }
            }
            // In a loop of its own, its cache misses overlap.
            for message in &mut messages[start..] {
                message.block = finder.find(message.key);
            }
        },
    );
}

/// Lists the captures of `batch`, each as the two sides' stones after it, and in `origins` the
/// stones that moved before it.
fn list_captures(ply: &Ply, link: &Link, batch: &Batch, after: &mut Batch, origins: &mut Vec<u64>) {
    let (direction, steps) = (ply.expansion.direction, ply.expansion.steps(link.side));
    let (moving, still) = batch.moving_and_still(direction);
    after.resize(0);
    origins.clear();
    ply.expansion.blocks.cpu.run(
        #[inline(always)]
        move |_| {
            for pairs in &steps.captures {
                for ((&moving, &still), &images) in moving.iter().zip(still).zip(&batch.images) {
                    let victims =
                        if direction == Direction::Forward { still } else { !(moving | still) };
                    for pair in bits_of(pairs.open(moving, still, victims, direction)) {
                        after.movers.push(still ^ pairs.jumped(pair));
                        after.waiters.push(moving ^ pairs.ends[pair]);
                        after.images.push(images);
                        origins.push(moving);
                    }
                }
            }
        },
    );
}

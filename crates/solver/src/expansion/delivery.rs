//! Sorting messages by region, and turning each into the cells that its moves lead to.

use super::ply::{Link, Ply, Target};
use crate::SolveError;
use crate::layers::MoveKind;
use crate::ranking::with_ranker;
use crate::steps::Direction;
use crate::subsets::{bits_of, low_bits};

/// Cells are fetched as their offsets become known, and updated when this many have gathered.
const GATHERED: usize = 192;
/// Room for those, and for the 64 that can come between two checks.
const ROOM: usize = 256;

/// The stones that move, turned to fit the canonical key of a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Message {
    pub key: u64,
    pub stones: u64,
    pub block: usize,
}

#[derive(Default)]
pub(super) struct Sorter {
    sorted: Vec<Message>,
    /// For each region of the layer, where its messages end.
    ends: Vec<usize>,
}

impl Sorter {
    pub fn deliver(
        &mut self,
        ply: &Ply,
        link: &Link,
        messages: &[Message],
    ) -> Result<(), SolveError> {
        if messages.is_empty() {
            return Ok(());
        }
        let layer = ply.expansion.blocks.layer(link.target);
        self.sort(messages, layer.keys.list.len(), layer.region_shift);
        let (mut busy, mut start) = (Vec::new(), 0);
        for (region, &end) in (layer.first_region..).zip(&self.ends) {
            let messages = &self.sorted[std::mem::replace(&mut start, end)..end];
            if !messages.is_empty() {
                match ply.try_lock(region) {
                    Some(mut target) => make_moves(ply, link, messages, region, &mut target)?,
                    None => busy.push((region, messages)),
                }
            }
        }
        busy.into_iter().try_for_each(|(region, messages)| {
            make_moves(ply, link, messages, region, &mut ply.lock(region))
        })
    }

    /// A counting sort.
    fn sort(&mut self, messages: &[Message], blocks: usize, region_shift: u32) {
        self.ends.clear();
        self.ends.resize(blocks.div_ceil(1 << region_shift), 0);
        self.sorted.resize(self.sorted.len().max(messages.len()), Message::default());
        let (ends, sorted) = (&mut self.ends[..], &mut self.sorted[..]);
        messages.iter().for_each(|message| ends[message.block >> region_shift] += 1);
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &message in messages {
            let end = &mut ends[message.block >> region_shift];
            sorted[*end] = message;
            *end += 1;
        }
    }
}

fn make_moves(
    ply: &Ply,
    link: &Link,
    messages: &[Message],
    region: usize,
    target: &mut Target,
) -> Result<(), SolveError> {
    let (expansion, blocks) = (ply.expansion, &ply.expansion.blocks);
    blocks.cpu.run(
        #[inline(always)]
        move |cpu| {
            let (ranking, prefetcher) = (blocks.layer(link.target).ranking, ply.prefetcher(region));
            let (ranker, first_block) = (ranking.ranker(), blocks.regions[region].blocks.start);
            let (steps, direction, board) = (expansion.steps(link.side), expansion.direction, blocks.board());
            let (mut offsets, mut count) = ([0; ROOM], 0);
            // A macro, since a closure could be compiled without the processor's features.
            macro_rules! for_each_move {
                (|$stones:pat, $key:pat, $room:pat, $squeezed:pat_param| $bit:pat in $bits:expr => $changed:expr) => {
                    for &Message { key, stones, block } in messages {
                        let (first, squeezed) = ((block - first_block) * ranking.count, cpu.squeeze(stones, board ^ key));
                        let ($stones, $key, $room, $squeezed) = (stones, key, board ^ key, squeezed);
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
            match link.kind {
                MoveKind::Slide => {
                    for pairs in &steps.slides {
                        with_ranker!(ranker => for_each_move!(
                            |stones, key, room, _| pair in pairs.open(stones, key, key, direction)
                            => cpu.squeeze(pairs.ends[pair], room)
                        ));
                    }
                }
                MoveKind::Place => {
                    let gaps = if direction == Direction::Forward { low_bits(ranking.width) } else { 0 };
                    for_each_move!(|_, _, _, squeezed| slot in squeezed ^ gaps => 1 << slot);
                }
                MoveKind::Pass | MoveKind::Capture => {
                    let is_free = link.kind == MoveKind::Capture || expansion.variant.may_pass();
                    for_each_move!(|stones, key, _, _| _ in u64::from(is_free || !steps.any(stones, key)) => 0);
                }
            }
            ply.update(target, &mut offsets[..count])
        },
    )
}

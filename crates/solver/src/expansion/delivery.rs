//! Sorting messages by region, and turning each into the cells that its moves lead to.

use std::sync::PoisonError;

use super::worker::Message;
use super::{Link, Ply};
use crate::SolveError;
use crate::frontier::Frontier;
use crate::layers::MoveKind;
use crate::steps::Direction;
use crate::subsets::{bits_of, low_bits};

/// Cells are fetched as their offsets become known, and updated when this many have gathered.
const GATHERED: usize = 192;
/// Room for those, and for the 64 that can come between two checks.
const ROOM: usize = 256;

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
        let post = |region: usize, (cells, next): &mut (&mut [u8], &mut Frontier)| {
            let start = region.checked_sub(1).map_or(0, |before| self.ends[before]);
            let messages = &self.sorted[start..self.ends[region]];
            let first_block = region << layer.region_shift;
            make_moves(ply, link, messages, first_block, Target { ply, cells, next })
        };
        let (regions, mut busy, mut start) = (&ply.regions[layer.first_region..], Vec::new(), 0);
        for (region, &end) in self.ends.iter().enumerate() {
            if std::mem::replace(&mut start, end) < end {
                match regions[region].try_lock() {
                    Ok(mut locked) => post(region, &mut locked)?,
                    Err(_) => busy.push(region),
                }
            }
        }
        busy.into_iter().try_for_each(|region| {
            post(region, &mut regions[region].lock().unwrap_or_else(PoisonError::into_inner))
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

/// A locked region.
struct Target<'a, 'b> {
    ply: &'a Ply<'b>,
    cells: &'a mut [u8],
    next: &'a mut Frontier,
}

impl Target<'_, '_> {
    #[inline(never)]
    fn update(&mut self, offsets: &mut [usize]) -> Result<(), SolveError> {
        let reached = self.ply.visitor.update(self.cells, offsets);
        self.next.extend(&offsets[..reached]);
        // A move here takes a fraction of the time of a step elsewhere.
        self.ply.options.spend(offsets.len() as u64 / 16)
    }
}

fn make_moves(
    ply: &Ply,
    link: &Link,
    messages: &[Message],
    first_block: usize,
    mut target: Target,
) -> Result<(), SolveError> {
    let (expansion, blocks) = (ply.expansion, &ply.expansion.blocks);
    let (layer, steps, board) =
        (blocks.layer(link.target), expansion.steps(link.side), blocks.board());
    let (direction, may_pass) = (expansion.direction, expansion.variant.may_pass());
    let (keys, ranking, cell_shift) =
        (&layer.keys.list[..], layer.ranking, ply.visitor.cell_bits().ilog2());
    let (mut offsets, mut count) = ([0; ROOM], 0);
    blocks.cpu.run(
        #[inline(always)]
        |cpu| {
            for &Message { block, stones } in messages {
                let (key, first) = (keys[block].points, (block - first_block) * ranking.count);
                let (room, squeezed) = (board ^ key, cpu.squeeze(stones, board ^ key));
                // A macro, since a closure could be compiled without the processor's features.
                macro_rules! reach_each {
                    ($bit:pat in $bits:expr => $changed:expr) => {{
                        for $bit in bits_of($bits) {
                            let offset = first + ranking.rank(squeezed ^ $changed);
                            cpu.prefetch(target.cells, offset << cell_shift >> 3);
                            offsets[count % ROOM] = offset;
                            count += 1;
                        }
                        if count >= GATHERED {
                            target.update(&mut offsets[..std::mem::take(&mut count)])?;
                        }
                    }};
                }
                match link.kind {
                    MoveKind::Slide => {
                        for pairs in &steps.slides {
                            let open = pairs.open(stones, key, key, direction);
                            reach_each!(pair in open => cpu.squeeze(pairs.ends[pair], room));
                        }
                    }
                    MoveKind::Place => {
                        let slots = match direction {
                            Direction::Forward => squeezed ^ low_bits(ranking.width),
                            Direction::Backward => squeezed,
                        };
                        reach_each!(slot in slots => 1 << slot);
                    }
                    MoveKind::Pass if !may_pass && steps.any(stones, key) => {}
                    MoveKind::Pass | MoveKind::Capture => reach_each!(_ in 1 => 0),
                }
            }
            target.update(&mut offsets[..count])
        },
    )
}

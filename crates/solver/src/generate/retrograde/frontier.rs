//! The cells of one region that the latest ply has reached.

use crate::bits::cpu::Cpu;
use crate::bits::subsets::bits_of;
use crate::{SolveError, SolveOptions};

/// A list of offsets gives way to a bitmap when it would be the larger.
const CELLS_PER_LISTED: usize = 32;
/// A list begins with room for up to this many. Growing it makes threads wait for the allocator.
const FIRST_ROOM: usize = 2048;

#[derive(Default)]
pub(super) struct Frontier {
    cells: usize,
    len: usize,
    list: Vec<u32>,
    bitmap: Vec<u64>,
}

impl Frontier {
    /// An empty frontier of a region with this many cells.
    pub fn new(cells: usize) -> Self {
        Self { cells, ..Self::default() }
    }

    /// The cells, each of `BYTES` bytes, that equal `wanted`.
    pub fn of_cells<const BYTES: usize>(
        cells: &[[u8; BYTES]],
        wanted: [u8; BYTES],
        options: &SolveOptions,
    ) -> Result<Self, SolveError> {
        const STRIDE: usize = 1 << 12;
        let (mut frontier, mut offsets) = (Self::new(cells.len()), Vec::new());
        for (start, stride) in (0..).step_by(STRIDE).zip(cells.chunks(STRIDE)) {
            options.spend(stride.len() as u64 / 256)?;
            let (whole, rest) = stride.as_chunks::<64>();
            let marks = whole.iter().map(|part| marks(part, wanted)).chain([marks(rest, wanted)]);
            for (first, marks) in (start..).step_by(64).zip(marks) {
                offsets.extend(bits_of(marks).map(|bit| first + bit));
            }
            frontier.extend(&offsets);
            offsets.clear();
        }
        Ok(frontier)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds cells that it does not hold yet.
    pub fn extend(&mut self, offsets: &[usize]) {
        self.len += offsets.len();
        let most_listed = self.cells / CELLS_PER_LISTED;
        if self.len <= most_listed && u32::try_from(self.cells).is_ok() {
            if self.list.is_empty() && !offsets.is_empty() {
                self.list.reserve_exact(most_listed.min(FIRST_ROOM));
            }
            return self.list.extend(offsets.iter().map(|&offset| offset as u32));
        }
        if self.bitmap.is_empty() {
            self.bitmap = vec![0; self.cells.div_ceil(64)];
            mark(
                &mut self.bitmap,
                std::mem::take(&mut self.list).into_iter().map(|offset| offset as usize),
            );
        }
        mark(&mut self.bitmap, offsets.iter().copied());
    }

    /// Adds to `offsets` the cells of one of `parts` equal parts.
    pub fn read_part(&self, cpu: Cpu, part: usize, parts: usize, offsets: &mut Vec<usize>) {
        const AT_ONCE: usize = 8;
        let share = |length: usize| length * part / parts..length * (part + 1) / parts;
        offsets.extend(self.list[share(self.list.len())].iter().map(|&offset| offset as usize));
        let words = share(self.bitmap.len());
        let (start, bitmap) = (offsets.len(), &self.bitmap[words.clone()]);
        cpu.run(
            #[inline(always)]
            move |_| {
                let marked: usize = bitmap.iter().map(|word| word.count_ones() as usize).sum();
                offsets.resize(start + marked + AT_ONCE, 0);
                let (slots, mut count) = (&mut offsets[start..], 0);
                for (number, &word) in words.zip(bitmap) {
                    // Writing past a word's last mark costs less than a mispredicted test for it.
                    let (mut rest, end) = (word, count + word.count_ones() as usize);
                    loop {
                        for slot in &mut slots[count..count + AT_ONCE] {
                            *slot = 64 * number + rest.trailing_zeros() as usize;
                            rest &= rest.wrapping_sub(1);
                        }
                        count += AT_ONCE;
                        if count >= end {
                            break;
                        }
                    }
                    count = end;
                }
                offsets.truncate(start + marked);
            },
        );
    }
}

fn mark(bitmap: &mut [u64], offsets: impl Iterator<Item = usize>) {
    offsets.for_each(|offset| bitmap[offset / 64] |= 1 << (offset % 64));
}

/// A bit for each of up to 64 cells that equals `wanted`.
#[inline(always)]
fn marks<T: Copy + PartialEq>(cells: &[T], wanted: T) -> u64 {
    let mut equal = [0_u8; 64];
    equal.iter_mut().zip(cells).for_each(|(equal, &cell)| *equal = (cell == wanted).into());
    // The product gathers the lowest bits of eight bytes in its highest byte.
    let gathered =
        |&bytes: &[u8; 8]| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    equal.as_chunks().0.iter().rev().fold(0, |marks, bytes| marks << 8 | gathered(bytes))
}

//! The cells of one region that the latest ply has reached.

use crate::subsets::bits_of;

/// A list of offsets gives way to a bitmap when, with its spare room, it could be the larger.
const CELLS_PER_LISTED: usize = 64;

#[derive(Default)]
pub(crate) struct Frontier {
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
    pub fn of_cells<const BYTES: usize>(cells: &[[u8; BYTES]], wanted: [u8; BYTES]) -> Self {
        let mut frontier = Self::new(cells.len());
        for (first, part) in (0..).step_by(64).zip(cells.chunks(64)) {
            if part.iter().fold(false, |any, &cell| any | (cell == wanted)) {
                let (mut offsets, mut count) = ([0; 64], 0);
                for (offset, &cell) in (first..).zip(part) {
                    offsets[count % 64] = offset;
                    count += usize::from(cell == wanted);
                }
                frontier.extend(&offsets[..count]);
            }
        }
        frontier
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds cells that it does not hold yet.
    pub fn extend(&mut self, offsets: &[usize]) {
        self.len += offsets.len();
        if self.len <= self.cells / CELLS_PER_LISTED && u32::try_from(self.cells).is_ok() {
            return self.list.extend(offsets.iter().map(|&offset| offset as u32));
        }
        if self.bitmap.is_empty() {
            self.bitmap = vec![0; self.cells.div_ceil(64)];
        }
        let listed = std::mem::take(&mut self.list).into_iter().map(|offset| offset as usize);
        let mark = |offset: usize| self.bitmap[offset / 64] |= 1 << (offset % 64);
        listed.chain(offsets.iter().copied()).for_each(mark);
    }

    pub fn contains(&self, offset: usize) -> bool {
        match self.bitmap.get(offset / 64) {
            Some(word) => word >> (offset % 64) & 1 == 1,
            None => self.list.contains(&(offset as u32)),
        }
    }

    pub fn ascending(&self) -> impl Iterator<Item = usize> {
        let mut listed = self.list.clone();
        listed.sort_unstable();
        let words = self.bitmap.iter().enumerate();
        let marked = words.flat_map(|(word, &bits)| bits_of(bits).map(move |bit| 64 * word + bit));
        listed.into_iter().map(|offset| offset as usize).chain(marked)
    }

    /// Adds to `offsets` the cells of one of `parts` equal parts.
    pub fn read_part(&self, part: usize, parts: usize, offsets: &mut Vec<usize>) {
        let share = |length: usize| length * part / parts..length * (part + 1) / parts;
        offsets.extend(self.list[share(self.list.len())].iter().map(|&offset| offset as usize));
        for word in share(self.bitmap.len()) {
            offsets.extend(bits_of(self.bitmap[word]).map(|bit| 64 * word + bit));
        }
    }
}

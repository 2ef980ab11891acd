//! One solved layer, in memory or in a file, and the look-up of a value in it.

use std::sync::Arc;

use super::cell::{self, Coding};
use super::memory::zeroes;
use super::pages::{PAGE_BYTES, Section};
use super::released::PlainLayer;
use crate::bits::subsets::{rank, rank_within};
use crate::index::blocks::Blocks;
use crate::index::keys::{ENTRY_BYTES, Keys, block_number};
use crate::index::shape::Shape;
use crate::index::symmetry::Symmetries;
use crate::{Counts, SolveError, SolveOptions, TableError, Value};

/// So many pages are compressed, or decompressed, by one thread in one go.
pub(super) const PAGES_PER_JOB: usize = 32;

pub(crate) struct SolvedLayer {
    pub shape: Shape,
    pub coding: Coding,
    /// The values of all its arrangements, with no symmetry and no swap of colours.
    pub counts: Counts,
    /// The highest level of a cell.
    pub deepest: u16,
    pub body: Body,
}

/// The directory of the keys that have a block, and then the cells.
pub(crate) enum Body {
    Memory { directory: Arc<[u8]>, cells: Vec<u8> },
    Packed(Section),
    Plain(PlainLayer),
}

#[derive(Clone, Copy)]
enum Part {
    Directory,
    Cells,
}

impl SolvedLayer {
    /// The bytes of its directory, and of its cells.
    pub fn lengths(shape: &Shape, coding: Coding) -> [u64; 2] {
        [Keys::directory_bytes(shape), shape.cells() * coding.bytes as u128]
            .map(|bytes| bytes as u64)
    }

    /// What it takes when it is not compressed.
    pub fn bytes(&self) -> u64 {
        Self::lengths(&self.shape, self.coding).iter().sum()
    }

    /// What it takes in memory now.
    pub fn memory(&self) -> u64 {
        if matches!(self.body, Body::Memory { .. }) { self.bytes() } else { 0 }
    }

    /// Its cells, which must be in memory.
    pub fn cells(&self) -> &[u8] {
        match &self.body {
            Body::Memory { cells, .. } => cells,
            _ => unreachable!("a layer is loaded before a stage reads it"),
        }
    }

    /// Sums wrap, because a file's directory can hold any number; reading refuses what lies outside.
    #[inline(always)]
    pub fn value(
        &self,
        symmetries: &Symmetries,
        mover: u64,
        waiter: u64,
    ) -> Result<Value, TableError> {
        let shape = &self.shape;
        let (key, stones) = shape.split(mover, waiter);
        let (key, symmetry) = symmetries.canonical(key);
        let stones = if symmetry == 0 { stones } else { symmetries.apply(symmetry, stones) };
        let key_rank = rank(key, shape.key_size, shape.points);
        let block =
            block_number(self.read::<ENTRY_BYTES>(Part::Directory, key_rank / 64)?, key_rank);
        let cell =
            block.wrapping_mul(shape.block()).wrapping_add(rank_within(stones, shape.room(key)));
        Ok(self.coding.value(match self.coding.bytes {
            1 => cell::load::<1>(self.read(Part::Cells, cell)?),
            _ => cell::load::<2>(self.read(Part::Cells, cell)?),
        }))
    }

    /// The values of many positions, as [`Blocks::locate`] takes them. The cells must be in memory.
    pub fn count(&self, blocks: &Blocks, positions: &[(u64, u64, usize)]) -> Counts {
        let (cells, bytes, mut offsets) = (self.cells(), self.coding.bytes, Vec::new());
        let (mut counts, mut copies) = (Counts::default(), Vec::new());
        for part in positions.chunks(1024) {
            blocks.locate(part, &mut offsets, (cells, bytes));
            copies.resize(part.len() * bytes, 0);
            cell::copy(cells, bytes, &offsets, &mut copies);
            self.coding.close(blocks.cpu, &mut copies, 1, &mut counts);
        }
        counts
    }

    /// The item of this number, among those of `BYTES` bytes in `part`.
    #[inline(always)]
    fn read<const BYTES: usize>(&self, part: Part, item: u64) -> Result<[u8; BYTES], TableError> {
        let (mut bytes, offset) = ([0; BYTES], item.wrapping_mul(BYTES as u64));
        match &self.body {
            Body::Memory { directory, cells } => {
                let memory = [&directory[..], cells][part as usize];
                bytes.copy_from_slice(&memory[offset as usize..][..BYTES]);
            }
            Body::Packed(section) => self.read_packed(section, part, offset, &mut bytes)?,
            Body::Plain(PlainLayer { body, starts }) => {
                body.read(starts[part as usize].wrapping_add(offset), &mut bytes)?;
            }
        }
        Ok(bytes)
    }

    /// The directory and the cells each begin a page.
    fn read_packed(
        &self,
        section: &Section,
        part: Part,
        offset: u64,
        bytes: &mut [u8],
    ) -> Result<(), TableError> {
        let (lengths, page_bytes) = (Self::lengths(&self.shape, self.coding), PAGE_BYTES as u64);
        if offset >= lengths[part as usize] {
            return Err(section.file.damaged(section.start));
        }
        let (page, first) =
            (offset / page_bytes, [0, lengths[0].div_ceil(page_bytes)][part as usize]);
        let length = (lengths[part as usize] - page * page_bytes).min(page_bytes);
        section.read((first + page, length as usize), (offset % page_bytes) as usize, bytes)
    }

    /// Checks every page of it that is in a file.
    pub fn check(&self, options: &SolveOptions) -> Result<(), SolveError> {
        match &self.body {
            Body::Memory { .. } => {}
            Body::Packed(section) => {
                for page in 0..section.pages {
                    options.spend(section.packed(page)?.len() as u64 / 64)?;
                }
            }
            Body::Plain(PlainLayer { body, starts }) => {
                for (&start, length) in starts.iter().zip(Self::lengths(&self.shape, self.coding)) {
                    body.check(start, length)?;
                    options.spend(length / 64)?;
                }
            }
        }
        Ok(())
    }

    /// A copy in memory, if it is compressed.
    pub fn unpacked(&self, options: &SolveOptions) -> Result<Option<Self>, SolveError> {
        let Body::Packed(section) = &self.body else { return Ok(None) };
        let [directory, cells] =
            Self::lengths(&self.shape, self.coding).map(|length| zeroes(length as usize));
        let (mut directory, mut cells) = (directory?, cells?);
        section.unpack(0, directory.chunks_mut(PAGE_BYTES))?;
        // Look-ups in memory trust the directory.
        if !Keys::is_sound(&self.shape, &directory) {
            return Err(section.file.damaged(section.start).into());
        }
        let firsts = (directory.len().div_ceil(PAGE_BYTES) as u64..).step_by(PAGES_PER_JOB);
        let jobs = firsts.zip(cells.chunks_mut(PAGES_PER_JOB * PAGE_BYTES));
        options.each(self.shape.is_large(), jobs, |(first, cells)| {
            options.spend(cells.len() as u64 / 64)?;
            Ok(section.unpack(first, cells.chunks_mut(PAGE_BYTES))?)
        })?;
        Ok(Some(Self { body: Body::Memory { directory: directory.into(), cells }, ..*self }))
    }
}

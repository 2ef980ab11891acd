//! The body of a file of version 1 or 2: all directories and then all cells, in plain pages.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::pages::TableFile;
use crate::TableError;
use crate::index::keys::Keys;
use crate::index::shape::Shape;

const PAGE_BYTES: u64 = 4096;
const CHECKSUM_BYTES: u64 = 8;

pub(crate) struct PlainBody {
    pub file: TableFile,
    pub header_bytes: u64,
    pub header_checksum: u64,
    pub bytes: u64,
}

/// Where the directory and the cells of a layer begin.
pub(crate) struct PlainLayer {
    pub body: Arc<PlainBody>,
    pub starts: [u64; 2],
}

/// Where the directory and the cells of each layer begin, and the length of the body.
pub(super) fn lay_out(shapes: &[Shape], cell_bytes: usize) -> (Vec<[u64; 2]>, u128) {
    let mut directories = [0; 65];
    shapes.iter().for_each(|shape| directories[shape.key_size] = Keys::directory_bytes(shape));
    let mut end: u128 = directories.iter().sum();
    let starts = |shape: &Shape| {
        let starts = [directories[..shape.key_size].iter().sum(), end];
        end += shape.cells() * cell_bytes as u128;
        starts.map(|start| start as u64)
    };
    (shapes.iter().map(starts).collect(), end)
}

/// The bytes that a body takes on disk.
pub(super) fn stored_bytes(body_bytes: u128) -> u128 {
    body_bytes + body_bytes.div_ceil(PAGE_BYTES.into()) * u128::from(CHECKSUM_BYTES)
}

impl PlainBody {
    /// The bytes must lie within one page.
    pub fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TableError> {
        if offset.saturating_add(bytes.len() as u64) > self.bytes {
            return Err(self.file.damaged(self.header_bytes));
        }
        let (page, mut buffer) = (offset / PAGE_BYTES, [0; (PAGE_BYTES + CHECKSUM_BYTES) as usize]);
        let length = (self.bytes - page * PAGE_BYTES).min(PAGE_BYTES) as usize;
        let stored = &mut buffer[..length + CHECKSUM_BYTES as usize];
        let start = self.header_bytes + page * (PAGE_BYTES + CHECKSUM_BYTES);
        self.file.read(start, stored)?;
        let (data, sum) = stored.split_at(length);
        if sum != xxh3_64_with_seed(data, self.header_checksum.wrapping_add(page)).to_le_bytes() {
            return Err(self.file.damaged(start));
        }
        bytes.copy_from_slice(&data[(offset % PAGE_BYTES) as usize..][..bytes.len()]);
        Ok(())
    }

    /// Checks the pages that hold these bytes.
    pub fn check(&self, start: u64, length: u64) -> Result<(), TableError> {
        let pages = start / PAGE_BYTES..(start + length).div_ceil(PAGE_BYTES);
        pages.into_iter().try_for_each(|page| self.read(page * PAGE_BYTES, &mut []))
    }
}

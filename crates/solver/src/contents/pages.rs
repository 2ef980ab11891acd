//! The body of a table on disk: pages that are checked each time they are read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::error::TableError;

pub(crate) const PAGE_BYTES: usize = 4096;
pub(crate) const CHECKSUM_BYTES: usize = 8;
pub(crate) const SOLVE_AGAIN: &str = "make it again with `ponghauki solve --out`";

/// The seed ties a page to its place in one file, so a moved or foreign page fails too.
pub(crate) fn checksum(data: &[u8], header_checksum: u64, page: u64) -> [u8; CHECKSUM_BYTES] {
    xxh3_64_with_seed(data, header_checksum.wrapping_add(page)).to_le_bytes()
}

/// The bytes that a body takes on disk.
pub(crate) fn stored_bytes(body_bytes: u128) -> u128 {
    body_bytes + body_bytes.div_ceil(PAGE_BYTES as u128) * CHECKSUM_BYTES as u128
}

pub(crate) fn page_length(body_bytes: u64, page: u64) -> usize {
    (body_bytes - page * PAGE_BYTES as u64).min(PAGE_BYTES as u64) as usize
}

pub(crate) fn refusal(path: &Path, problem: impl ToString) -> TableError {
    TableError::Refused { path: path.to_owned(), problem: problem.to_string() }
}

pub(crate) fn read_failure(path: &Path, cause: io::Error) -> TableError {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => refusal(path, format!("it is cut short; {SOLVE_AGAIN}")),
        io::ErrorKind::NotFound => refusal(path, "there is no such file; check the path"),
        _ => TableError::Io { path: path.to_owned(), cause },
    }
}

// Reading, unlike mapping, stays safe and truthful when another program changes the file.
pub(crate) struct PagedFile {
    pub path: PathBuf,
    pub file: Mutex<File>,
    pub header_bytes: u64,
    pub header_checksum: u64,
    pub body_bytes: u64,
}

impl PagedFile {
    pub fn read_into(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TableError> {
        let damaged = || {
            refusal(
                &self.path,
                format!("it is damaged near byte {offset} of its body; {SOLVE_AGAIN}"),
            )
        };
        if offset.saturating_add(bytes.len() as u64) > self.body_bytes {
            return Err(damaged());
        }
        let page = offset / PAGE_BYTES as u64;
        let length = page_length(self.body_bytes, page);
        let mut buffer = [0; PAGE_BYTES + CHECKSUM_BYTES];
        let stored = &mut buffer[..length + CHECKSUM_BYTES];
        let start = self.header_bytes + page * (PAGE_BYTES + CHECKSUM_BYTES) as u64;
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.read_exact(stored))
            .map_err(|cause| read_failure(&self.path, cause))?;
        drop(file);

        let (data, sum) = stored.split_at(length);
        if sum != checksum(data, self.header_checksum, page) {
            return Err(damaged());
        }
        bytes.copy_from_slice(&data[offset as usize % PAGE_BYTES..][..bytes.len()]);
        Ok(())
    }
}

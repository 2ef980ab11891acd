//! Reading a table file: compressed pages that are checked each time they are read.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

#[cfg(not(target_family = "wasm"))]
use positioned_io::ReadAt;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::TableError;

#[cfg(target_family = "wasm")]
mod without_files;
#[cfg(target_family = "wasm")]
pub(crate) use without_files::pack;

pub(crate) const PAGE_BYTES: usize = 1 << 15;
pub(crate) const SOLVE_AGAIN: &str = "solve it again";
/// A page's entry in the index of its section: where it ends, and its checksum.
const ENTRY_BYTES: usize = 16;
const CACHED_PAGES: usize = 2048;
const COMPRESSION_LEVEL: i32 = 1;

/// A page after decompression, with the place of its entry.
type CachedPage = Option<(u64, Vec<u8>)>;

// Reading, unlike mapping, stays safe and truthful when another program changes the file.
pub(crate) struct TableFile {
    pub path: PathBuf,
    /// Without it each read opens the file, since a solve can have more stages than handles.
    handle: Option<File>,
    cache: Vec<Mutex<CachedPage>>,
}

impl TableFile {
    pub fn new(path: &Path, handle: Option<File>) -> Self {
        let slots = if handle.is_some() { CACHED_PAGES } else { 1 };
        Self {
            path: path.to_owned(),
            handle,
            cache: (0..slots).map(|_| Mutex::default()).collect(),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), TableError> {
        let read = match &self.handle {
            Some(file) => file.read_exact_at(offset, bytes),
            None => File::open(&self.path).and_then(|file| file.read_exact_at(offset, bytes)),
        };
        read.map_err(|cause| read_failure(&self.path, cause))
    }

    pub fn damaged(&self, offset: u64) -> TableError {
        refusal(&self.path, format!("it is damaged near byte {offset}; {SOLVE_AGAIN}"))
    }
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

/// The seed ties a page to its rules, its layer and its place, so a moved or foreign page fails too.
fn checksum(packed: &[u8], seed: u64, page: u64) -> u64 {
    xxh3_64_with_seed(packed, seed.wrapping_add(page))
}

/// Compresses consecutive pages.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn pack<'a>(pages: impl Iterator<Item = &'a [u8]>) -> io::Result<Vec<Vec<u8>>> {
    let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
    let mut buffer = vec![0; zstd::zstd_safe::compress_bound(PAGE_BYTES)];
    let pack = |page| {
        let length = compressor.compress_to_buffer(page, &mut buffer[..])?;
        Ok(buffer[..length].to_vec())
    };
    pages.map(pack).collect()
}

/// The index that goes before these compressed pages.
pub(crate) fn index(packed: &[Vec<u8>], seed: u64) -> Vec<u8> {
    let mut end = (packed.len() * ENTRY_BYTES) as u64;
    let entry = |(page, packed): (u64, &Vec<u8>)| {
        end += packed.len() as u64;
        [end, checksum(packed, seed, page)]
    };
    (0..).zip(packed).flat_map(entry).flat_map(u64::to_le_bytes).collect()
}

/// The part of a file that holds one layer: an index, and then its pages.
pub(crate) struct Section {
    pub file: Arc<TableFile>,
    pub start: u64,
    pub bytes: u64,
    pub pages: u64,
    pub seed: u64,
}

impl Section {
    fn entry(&self, page: u64) -> u64 {
        self.start.wrapping_add(page.wrapping_mul(ENTRY_BYTES as u64))
    }

    /// The compressed bytes of `page`, checked.
    pub fn packed(&self, page: u64) -> Result<Vec<u8>, TableError> {
        let damaged = |offset| self.file.damaged(offset);
        if page >= self.pages {
            return Err(damaged(self.start));
        }
        // The entry before says where the page begins. Before the first, the header stands in.
        let mut entries = [0; 2 * ENTRY_BYTES];
        self.file.read(self.entry(page) - ENTRY_BYTES as u64, &mut entries)?;
        let [before, _, end, sum] =
            std::array::from_fn(|word| u64::from_le_bytes(entries.as_chunks().0[word]));
        let first = if page == 0 { self.pages * ENTRY_BYTES as u64 } else { before };
        let length =
            end.checked_sub(first).filter(|&it| it <= 2 * PAGE_BYTES as u64 && end <= self.bytes);
        let mut packed = vec![0; length.ok_or_else(|| damaged(self.entry(page)))? as usize];
        self.file.read(self.start + first, &mut packed)?;
        let is_sound = checksum(&packed, self.seed, page) == sum;
        is_sound.then_some(packed).ok_or_else(|| damaged(self.start + first))
    }

    /// Fills each of `targets` with a page, from number `first` on.
    #[cfg(not(target_family = "wasm"))]
    pub fn unpack<'a>(
        &self,
        first: u64,
        targets: impl Iterator<Item = &'a mut [u8]>,
    ) -> Result<(), TableError> {
        let failed = |cause| read_failure(&self.file.path, cause);
        let mut decompressor = zstd::bulk::Decompressor::new().map_err(failed)?;
        (first..).zip(targets).try_for_each(|(page, target)| {
            let length = decompressor.decompress_to_buffer(&self.packed(page)?, target).ok();
            (length == Some(target.len()))
                .then_some(())
                .ok_or_else(|| self.file.damaged(self.entry(page)))
        })
    }

    /// Copies `bytes` from `offset` in `page`, which has `length` bytes.
    pub fn read(
        &self,
        (page, length): (u64, usize),
        offset: usize,
        bytes: &mut [u8],
    ) -> Result<(), TableError> {
        let (cache, place) = (&self.file.cache, self.entry(page));
        let slot = &cache[(place / ENTRY_BYTES as u64) as usize % cache.len()];
        let lock = || slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, data)) = lock().as_ref().filter(|(cached, _)| *cached == place) {
            bytes.copy_from_slice(&data[offset..][..bytes.len()]);
            return Ok(());
        }
        let mut data = vec![0; length];
        self.unpack(page, [&mut data[..]].into_iter())?;
        bytes.copy_from_slice(&data[offset..][..bytes.len()]);
        *lock() = Some((place, data));
        Ok(())
    }
}

//! Writing and opening tables. `docs/tables.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use ponghauki_rules::Variant;
use xxhash_rust::xxh3::xxh3_64;

use super::fingerprint;
use crate::contents::cell::Coding;
use crate::contents::layout::{KeyedBy, Layout};
use crate::contents::pages::{self, CHECKSUM_BYTES, PAGE_BYTES, PagedFile, SOLVE_AGAIN, refusal};
use crate::contents::{Body, Contents};
use crate::layers::Layers;
use crate::{Counts, Symmetries, Table, TableError};

const MAGIC: [u8; 8] = *b"PHKTABLE";
const VERSION: u64 = 2;
/// The 64-bit words of the header after the magic and the version.
const FIELDS: usize = 9;
/// Files up to this size are checked whole on opening, which takes a few milliseconds.
const CHECKED_ON_OPENING: u64 = 8 << 20;

impl Table {
    /// Writes the table in its file format, a page at a time, so `out` should be buffered.
    ///
    /// # Errors
    /// If writing fails, or the table's own file is damaged.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = self.header();
        let header_checksum = xxh3_64(&header);
        out.write_all(&header)?;
        out.write_all(&header_checksum.to_le_bytes())?;
        let mut buffer = [0; PAGE_BYTES];
        (0..self.pages()).try_for_each(|page| {
            let data = self.page(page, &mut buffer).map_err(io::Error::other)?;
            out.write_all(data)?;
            out.write_all(&pages::checksum(data, header_checksum, page))
        })
    }

    /// Opens a table that [`Table::write_to`] wrote for the same board, stones and way to win.
    /// The start, the banned first moves, the draw rules and all names may differ.
    ///
    /// Only the header of a large file is read now, and each look-up checks what it reads.
    ///
    /// # Errors
    /// If the file is unreadable, no table, cut short, damaged or for other rules.
    pub fn open(path: &Path, variant: &Variant) -> Result<Self, TableError> {
        let contents = Arc::new(read_header(path, variant)?);
        let table = Self { variant: variant.clone(), contents };
        if table.body_bytes() <= CHECKED_ON_OPENING {
            table.verify()?;
        }
        Ok(table)
    }

    /// Checks every page of the table's file.
    ///
    /// # Errors
    /// If one is damaged.
    pub fn verify(&self) -> Result<(), TableError> {
        let mut buffer = [0; PAGE_BYTES];
        (0..self.pages()).try_for_each(|page| self.page(page, &mut buffer).map(drop))
    }

    fn body_bytes(&self) -> u64 {
        self.contents.layout.body_bytes(self.contents.coding.bytes) as u64
    }

    fn pages(&self) -> u64 {
        self.body_bytes().div_ceil(PAGE_BYTES as u64)
    }

    fn page<'a>(
        &self,
        page: u64,
        buffer: &'a mut [u8; PAGE_BYTES],
    ) -> Result<&'a [u8], TableError> {
        let data = &mut buffer[..pages::page_length(self.body_bytes(), page)];
        self.contents.body.read_into(page * PAGE_BYTES as u64, data)?;
        Ok(data)
    }

    fn header(&self) -> Vec<u8> {
        let Contents { layout, coding, counts, .. } = &*self.contents;
        let fields: [u64; FIELDS] = [
            fingerprint(&self.variant),
            layout.layers.points() as u64,
            layout.symmetries.order() as u64,
            coding.bytes as u64,
            coding.most_moves.into(),
            counts.win,
            counts.loss,
            counts.draw,
            counts.longest_win.map_or(u64::MAX, u64::from),
        ];
        let version = if layout.keyed_by == KeyedBy::Occupied { 1 } else { VERSION };
        let words = [version].into_iter().chain(fields).flat_map(u64::to_le_bytes);
        MAGIC.into_iter().chain(words).chain(layout.symmetries.permutations().concat()).collect()
    }
}

/// A file's header as far as it has been read.
struct HeaderReader<'a> {
    path: &'a Path,
    file: File,
    bytes: Vec<u8>,
}

impl HeaderReader<'_> {
    fn take(&mut self, count: usize) -> Result<&[u8], TableError> {
        let start = self.bytes.len();
        self.bytes.resize(start + count, 0);
        let read = self.file.read_exact(&mut self.bytes[start..]);
        read.map_err(|cause| pages::read_failure(self.path, cause))?;
        Ok(&self.bytes[start..])
    }

    fn words<const COUNT: usize>(&mut self) -> Result<[u64; COUNT], TableError> {
        let (words, _) = self.take(8 * COUNT)?.as_chunks();
        Ok(std::array::from_fn(|index| u64::from_le_bytes(words[index])))
    }
}

fn read_header(path: &Path, variant: &Variant) -> Result<Contents, TableError> {
    let damaged = || refusal(path, format!("its header is damaged; {SOLVE_AGAIN}"));
    let foreign = || refusal(path, "it is no table file; make one with `ponghauki solve --out`");
    let metadata = path.metadata().map_err(|cause| pages::read_failure(path, cause))?;
    // Opening a pipe would wait for a writer.
    if !metadata.is_file() || metadata.len() < MAGIC.len() as u64 {
        return Err(foreign());
    }
    let file = File::open(path).map_err(|cause| pages::read_failure(path, cause))?;
    let mut header = HeaderReader { path, file, bytes: Vec::new() };
    if header.take(MAGIC.len())? != MAGIC {
        return Err(foreign());
    }
    let [version] = header.words()?;
    if !(1..=VERSION).contains(&version) {
        let problem =
            format!("its format version is {version}, and this release reads up to {VERSION}");
        return Err(refusal(path, format!("{problem}; upgrade ponghauki or {SOLVE_AGAIN}")));
    }
    let [rules, points, order, cell_bytes, most_moves, win, loss, draw, longest_win] =
        header.words::<FIELDS>()?;
    if !(1..=64).contains(&points) || order > Symmetries::LIMIT as u64 {
        return Err(damaged());
    }
    let group =
        header.take((points * order) as usize)?.chunks(points as usize).map(Vec::from).collect();
    let header_checksum = xxh3_64(&header.bytes);
    if header.take(CHECKSUM_BYTES)? != header_checksum.to_le_bytes() {
        return Err(damaged());
    }
    if rules != fingerprint(variant) || points != variant.points().len() as u64 {
        let cure = format!("give the rule flags that it was solved with, or {SOLVE_AGAIN}");
        return Err(refusal(path, format!("it was solved for other rules; {cure}")));
    }

    let sound = matches!(cell_bytes, 1 | 2)
        && win.checked_add(loss).and_then(|sum| sum.checked_add(draw)).is_some();
    let symmetries = Symmetries::from_group(group).filter(|_| sound).ok_or_else(damaged)?;
    let keyed_by = if version == 1 { KeyedBy::Occupied } else { KeyedBy::Waiter };
    let layout = Layout::new(Layers::stored(variant), symmetries, keyed_by);
    let most_moves = most_moves.try_into().map_err(|_| damaged())?;
    let coding = Coding { bytes: cell_bytes as usize, most_moves, misere: variant.is_misere() };
    let (header_bytes, body_bytes) = (header.bytes.len() as u64, layout.body_bytes(coding.bytes));
    let (found, expected) =
        (metadata.len(), u128::from(header_bytes) + pages::stored_bytes(body_bytes));
    if u128::from(found) != expected {
        let how = if u128::from(found) < expected { "cut short" } else { "too long" };
        return Err(refusal(
            path,
            format!("it is {how}: {found} bytes of {expected}; {SOLVE_AGAIN}"),
        ));
    }
    let body = Body::File(PagedFile {
        path: path.to_owned(),
        file: Mutex::new(header.file),
        header_bytes,
        header_checksum,
        body_bytes: body_bytes as u64,
    });
    let counts = Counts { win, loss, draw, longest_win: longest_win.try_into().ok() };
    Ok(Contents { layout, coding, counts, body })
}

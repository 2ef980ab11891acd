//! Writing and opening table files. `docs/reference/tables.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use ponghauki_rules::Variant;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::cell::{Coding, DRAW};
use super::fingerprint::fingerprint;
use super::pages::{self, PAGE_BYTES, SOLVE_AGAIN, Section, TableFile, refusal};
use super::released::{self, PlainBody, PlainLayer};
use super::solved::{Body, PAGES_PER_JOB, SolvedLayer};
use crate::index::layers::Layers;
use crate::index::shape::{KeyedBy, Shape};
use crate::index::symmetry::Symmetries;
use crate::{Counts, SolveError, SolveOptions, TableError};

const MAGIC: [u8; 8] = *b"PHKTABLE";
const VERSION: u64 = 3;

/// What a file holds.
pub(crate) struct Opened {
    pub symmetries: Symmetries,
    pub layers: Vec<SolvedLayer>,
    /// Files of versions 1 and 2 count the positions with all stones placed, and no layer's own.
    pub released_counts: Option<Counts>,
}

fn seed(fingerprint: u64, layer: usize) -> u64 {
    xxh3_64_with_seed(&(layer as u64).to_le_bytes(), fingerprint)
}

fn counts_words(counts: Counts) -> [u64; 4] {
    [counts.win, counts.loss, counts.draw, counts.longest_win.map_or(u64::MAX, u64::from)]
}

fn counts_of([win, loss, draw, longest_win]: [u64; 4]) -> Option<Counts> {
    let counts = Counts { win, loss, draw, longest_win: longest_win.try_into().ok() };
    // The sum of two layers, in two colours, must fit too.
    (win.max(loss).max(draw) < 1 << 60).then_some(counts)
}

/// Writes `layers`, which are in memory or compressed already.
pub(crate) fn write(
    variant: &Variant,
    symmetries: &Symmetries,
    layers: &[&SolvedLayer],
    out: &mut dyn Write,
    options: &SolveOptions,
) -> io::Result<()> {
    let (rules, points, order) = (fingerprint(variant), symmetries.points(), symmetries.order());
    let sections = layers.iter().map(|layer| pack(layer, seed(rules, layer.shape.number), options));
    let sections = sections.collect::<Result<Vec<_>, _>>().map_err(io::Error::other)?;
    let words = [VERSION, rules, points as u64, order as u64, layers.len() as u64];
    let mut header: Vec<u8> =
        MAGIC.into_iter().chain(words.into_iter().flat_map(u64::to_le_bytes)).collect();
    header.extend(symmetries.permutations().concat());
    for (layer, parts) in layers.iter().zip(&sections) {
        let bytes = match &layer.body {
            Body::Packed(section) => section.bytes,
            _ => parts.iter().map(|part| part.len() as u64).sum(),
        };
        let Shape { number, keyed_by, .. } = layer.shape;
        let form = [
            number as u64,
            keyed_by as u64,
            layer.coding.bytes as u64,
            layer.deepest.into(),
            bytes,
        ];
        header
            .extend(form.into_iter().chain(counts_words(layer.counts)).flat_map(u64::to_le_bytes));
    }
    out.write_all(&header)?;
    out.write_all(&xxh3_64(&header).to_le_bytes())?;
    for (done, (layer, parts)) in layers.iter().zip(&sections).enumerate() {
        options.report(done as u64, layers.len() as u64);
        match &layer.body {
            Body::Packed(section) => copy(section, out, options)?,
            _ => parts.iter().try_for_each(|part| out.write_all(part))?,
        }
    }
    Ok(())
}

/// The index and the pages of a layer that is in memory.
fn pack(
    layer: &SolvedLayer,
    seed: u64,
    options: &SolveOptions,
) -> Result<Vec<Vec<u8>>, SolveError> {
    let Body::Memory { directory, cells } = &layer.body else { return Ok(Vec::new()) };
    let jobs = [&directory[..], cells]
        .into_iter()
        .flat_map(|part| part.chunks(PAGES_PER_JOB * PAGE_BYTES));
    let packed = options.each(layer.shape.is_large(), jobs, |bytes| {
        options.spend(bytes.len() as u64 / 16)?;
        pages::pack(bytes.chunks(PAGE_BYTES))
            .map_err(|_| SolveError::OutOfMemory { bytes: PAGE_BYTES as u64 })
    })?;
    let mut parts: Vec<_> = packed.into_iter().flatten().collect();
    parts.insert(0, pages::index(&parts, seed));
    Ok(parts)
}

/// Copies the bytes as they are. Damage stays what it was: a checksum that fails.
fn copy(section: &Section, out: &mut dyn Write, options: &SolveOptions) -> io::Result<()> {
    let mut buffer = vec![0; section.bytes.min(1 << 20) as usize];
    for offset in (0..section.bytes).step_by(1 << 20) {
        let part = &mut buffer[..(section.bytes - offset).min(1 << 20) as usize];
        options.spend(part.len() as u64 / 64).map_err(io::Error::other)?;
        section.file.read(section.start + offset, part).map_err(io::Error::other)?;
        out.write_all(part)?;
    }
    Ok(())
}

/// A file's header as far as it has been read.
struct Header<'a> {
    path: &'a Path,
    file: io::BufReader<File>,
    bytes: Vec<u8>,
}

impl Header<'_> {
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

/// Reads the header and checks the length. A file that `stays_open` has a cache of pages too.
pub(crate) fn open(
    path: &Path,
    variant: &Variant,
    layers: &Layers,
    stays_open: bool,
) -> Result<Opened, TableError> {
    let damaged = || refusal(path, format!("its header is damaged; {SOLVE_AGAIN}"));
    let foreign = || refusal(path, "it is no table file");
    let metadata = path.metadata().map_err(|cause| pages::read_failure(path, cause))?;
    // Opening a pipe would wait for a writer.
    if !metadata.is_file() || metadata.len() < MAGIC.len() as u64 {
        return Err(foreign());
    }
    let file = File::open(path).map_err(|cause| pages::read_failure(path, cause))?;
    let mut header = Header { path, file: io::BufReader::new(file), bytes: Vec::new() };
    if header.take(MAGIC.len())? != MAGIC {
        return Err(foreign());
    }
    let [version] = header.words()?;
    if !(1..=VERSION).contains(&version) {
        let problem =
            format!("its format version is {version}, and this release reads up to {VERSION}");
        return Err(refusal(path, format!("{problem}; upgrade ponghauki or {SOLVE_AGAIN}")));
    }
    let [rules, points, order] = header.words()?;
    let released = (version < VERSION).then(|| header.words::<6>()).transpose()?;
    let [stored] = if released.is_some() { [0] } else { header.words()? };
    if !(1..=64).contains(&points) || order > Symmetries::LIMIT as u64 {
        return Err(damaged());
    }
    let group =
        header.take((points * order) as usize)?.chunks(points as usize).map(Vec::from).collect();
    let manifest = (0..stored).map(|_| header.words::<9>()).collect::<Result<Vec<_>, _>>()?;
    let header_checksum = xxh3_64(&header.bytes);
    if header.words()? != [header_checksum] {
        return Err(damaged());
    }
    if rules != fingerprint(variant) || points != variant.points().len() as u64 {
        let cure = format!("give the rules that it was solved with, or {SOLVE_AGAIN}");
        return Err(refusal(path, format!("it was solved for other rules; {cure}")));
    }

    let symmetries = Symmetries::from_group(group).ok_or_else(damaged)?;
    let (orbits, header_bytes) = (symmetries.orbit_counts(), header.bytes.len() as u64);
    let file = TableFile::new(path, stays_open.then(|| header.file.into_inner()));
    let shape = |number: usize, keyed_by| {
        Some(Shape::new(number, *layers.list().get(number)?, keyed_by, &orbits))
    };
    let coding = |bytes, last_open: u64| {
        Some(Coding::new(variant, bytes as usize, last_open.try_into().ok()?))
            .filter(|_| matches!(bytes, 1 | 2))
    };
    let (mut end, mut released_counts) = (u128::from(header_bytes), None);
    let layers = if let Some([cell_bytes, most_moves, counts @ ..]) = released {
        let keyed_by = if version == 1 { KeyedBy::Occupied } else { KeyedBy::Waiter };
        let shapes: Vec<_> = (0..).map_while(|number| shape(number, keyed_by)).collect();
        let coding = coding(cell_bytes, most_moves).ok_or_else(damaged)?;
        let (starts, bytes) = released::lay_out(&shapes, coding.bytes);
        let body = Arc::new(PlainBody { file, header_bytes, header_checksum, bytes: bytes as u64 });
        (end, released_counts) =
            (end + released::stored_bytes(bytes), Some(counts_of(counts).ok_or_else(damaged)?));
        let layer = |(shape, starts)| {
            let body = Body::Plain(PlainLayer { body: body.clone(), starts });
            SolvedLayer { shape, coding, counts: Counts::default(), deepest: 0, body }
        };
        shapes.into_iter().zip(starts).map(layer).collect()
    } else {
        let file = Arc::new(file);
        let layer = |[number, keyed_by, cell_bytes, deepest, bytes, counts @ ..]: [u64; 9]| {
            let keyed_by =
                *[KeyedBy::Waiter, KeyedBy::Occupied, KeyedBy::Mover].get(keyed_by as usize)?;
            let shape = shape(number as usize, keyed_by).filter(|shape| shape.cells() < 1 << 56)?;
            let (coding, seed) = (coding(cell_bytes, DRAW.into())?, seed(rules, shape.number));
            let pages = SolvedLayer::lengths(&shape, coding)
                .iter()
                .map(|it| it.div_ceil(PAGE_BYTES as u64))
                .sum();
            let body =
                Body::Packed(Section { file: file.clone(), start: end as u64, bytes, pages, seed });
            end += u128::from(bytes);
            Some(SolvedLayer {
                shape,
                coding,
                counts: counts_of(counts)?,
                deepest: deepest.try_into().ok()?,
                body,
            })
        };
        manifest.into_iter().map(layer).collect::<Option<_>>().ok_or_else(damaged)?
    };
    let bytes = metadata.len();
    if u128::from(bytes) != end {
        let how = if u128::from(bytes) < end { "cut short" } else { "too long" };
        return Err(refusal(path, format!("it is {how}: {bytes} bytes of {end}; {SOLVE_AGAIN}")));
    }
    Ok(Opened { symmetries, layers, released_counts })
}

//! A class list as a course platform exports it, and as any spreadsheet saves it again.
//!
//! Cells stay bytes, so a file in an older encoding is written back as it was read.

use std::io::Read;
use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, WriterBuilder};
use ponghauki_formats::{Fault, FileError, text};

const MOST_BYTES: u64 = 64 << 20;

pub(super) type Row = Vec<Vec<u8>>;

/// The rows of a CSV file that lists a class.
#[derive(Clone, Debug)]
pub struct Roster {
    pub(super) path: PathBuf,
    pub(super) rows: Vec<Row>,
    delimiter: u8,
    is_utf8: bool,
}

impl Roster {
    /// Reads a file whose cells are parted by commas, semicolons or tabs.
    ///
    /// # Errors
    /// If it cannot be read, is larger than 64 MiB, or is no text.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let (refusal, mut bytes) = (|why: &str| Fault::new(why).in_file(path), Vec::new());
        let read = text::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes);
        if read.map_err(|why| Fault::from(why).in_file(path))? as u64 > MOST_BYTES {
            return Err(refusal(
                "it is larger than the limit of 64 MiB; check that it is the right file",
            ));
        }
        if bytes.contains(&0) {
            return Err(refusal("this is no text; in the spreadsheet, save it as CSV"));
        }
        let parse = |delimiter| {
            let mut builder = ReaderBuilder::new();
            let reader = builder
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter)
                .from_reader(&bytes[..]);
            let rows = reader.into_byte_records().map_while(Result::ok);
            let rows = rows.map(|row| row.iter().map(<[u8]>::to_vec).collect::<Row>());
            // Excel's hint at the delimiter is no row, and a platform would take it for the headings.
            (delimiter, rows.filter(|row| !row[0].starts_with(b"sep=")).collect::<Vec<_>>())
        };
        // The right delimiter gives most rows the same width, and a greater one than any other does.
        let evenness = |(_, rows): &(u8, Vec<Row>)| {
            let even = rows.array_windows().filter(|[a, b]| a.len() == b.len());
            even.map(|[row, _]| row.len() - 1).sum::<usize>()
        };
        let (delimiter, rows) =
            b"\t;,".map(parse).into_iter().max_by_key(evenness).expect("there are three");
        Ok(Self { path: path.to_owned(), rows, delimiter, is_utf8: str::from_utf8(&bytes).is_ok() })
    }

    /// A number as the spreadsheet that saved this file writes one.
    pub(super) fn number(&self, value: f64) -> String {
        format!("{value:.2}").replace('.', if self.delimiter == b';' { "," } else { "." })
    }

    /// Text for a new cell. Of an older encoding only ASCII is known.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        text.replace(|letter: char| !self.is_utf8 && !letter.is_ascii(), "?").into_bytes()
    }

    /// These rows in the form of this file.
    pub(super) fn write(&self, rows: &[Row]) -> Vec<u8> {
        // Without the byte-order mark, Excel would not take the file for UTF-8.
        let is_marked = self.is_utf8 && !rows.iter().flatten().all(|cell| cell.is_ascii());
        let start = if is_marked { "\u{feff}".into() } else { Vec::new() };
        let mut writer =
            WriterBuilder::new().flexible(true).delimiter(self.delimiter).from_writer(start);
        rows.iter()
            .for_each(|row| writer.write_record(row).expect("writing to memory cannot fail"));
        writer.into_inner().expect("writing to memory cannot fail")
    }
}

/// The text of a cell without the spaces around it; empty beyond the end of its row.
pub(super) fn cell(row: &Row, column: usize) -> String {
    row.get(column).map_or(String::new(), |it| String::from_utf8_lossy(it).trim().to_owned())
}

//! Decoding text as people save it: UTF-8, or UTF-16 with a byte-order mark.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use crate::{Fault, FileError};

/// The most bytes of text that a file which is read whole may hold: 1 MiB.
pub const MAX_DOCUMENT_BYTES: usize = 1 << 20;

/// Turns `source` into UTF-8 without a byte-order mark. Invalid UTF-8 passes through, for the
/// reader to report with its line.
#[cfg(not(target_family = "wasm"))]
pub fn decode(source: impl Read) -> impl BufRead {
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
    std::io::BufReader::with_capacity(
        1 << 16,
        decoder.utf8_passthru(true).strip_bom(true).build(source),
    )
}

/// The same for WebAssembly, where the decoder's tables of other encodings would be a fifth of the download.
#[cfg(target_family = "wasm")]
pub fn decode(mut source: impl Read) -> impl BufRead {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).expect("there are no files here, and memory can be read");
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = rest.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
        String::from_utf16_lossy(&units.collect::<Vec<_>>()).into_bytes()
    };
    std::io::Cursor::new(match &bytes[..] {
        [0xEF, 0xBB, 0xBF, rest @ ..] => rest.to_vec(),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => bytes,
    })
}

/// Opens a file of any length as [`decode`] does, to be read by [`crate::lines::Lines`].
///
/// # Errors
/// If the file cannot be read.
pub fn open(path: &Path) -> Result<impl BufRead + use<>, FileError> {
    File::open(path).map(decode).map_err(|error| Fault::from(error).in_file(path))
}

/// Reads a whole file as text.
///
/// # Errors
/// If it cannot be read, is no text, or holds more than [`MAX_DOCUMENT_BYTES`].
pub fn read(path: &Path) -> Result<String, FileError> {
    File::open(path).map_err(Fault::from).and_then(read_from).map_err(|fault| fault.in_file(path))
}

/// Reads all of `source` as text.
///
/// # Errors
/// As [`read`].
pub fn read_from(source: impl Read) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    decode(source).take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_DOCUMENT_BYTES {
        return Err(Fault::new(
            "it is larger than the limit of 1 MiB; check that it is the right file",
        ));
    }
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    // No text holds a zero byte.
    match valid.find('\0').unwrap_or(valid.len()) {
        end if end < bytes.len() => Err(Fault::at_offset(valid, end, NOT_UTF8)),
        _ => Ok(valid.to_owned()),
    }
}

pub(crate) const NOT_UTF8: &str = "this is not valid UTF-8; save or send the text as UTF-8";

/// A user's text with its control characters spelt out, so that it stays on one line of a protocol
/// and cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() { safe.extend(letter.escape_debug()) } else { safe.push(letter) }
    }
    safe
}

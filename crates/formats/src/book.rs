//! Opening books: a PGN, a `games.jsonl`, or one opening on each line, as a position, moves, or both.
//!
//! ```text
//! # A comment
//! startpos
//! a3b2 a1a3
//! xo.ox x
//! xo.ox x 0 moves a3b2
//! ```
//!
//! A recorded game gives the opening that it was played from, or else its first eight plies. One
//! that has no result gives all of its moves. Each opening is taken once, and 50,000 at most.

mod games;
mod opening;
mod pgn;

use std::io::{BufRead, Read};
use std::path::Path;

use ponghauki_rules::{Game, Variant};

use crate::{Fault, FileError, text};
use games::Collector;
pub use opening::Opening;

/// Enough of a file to tell its form by.
const HEAD_BYTES: u64 = 4096;

/// Reads a book file.
///
/// # Errors
/// If the file cannot be read, or as [`parse`].
pub fn read(path: &Path, variant: &Variant) -> Result<Vec<Opening>, FileError> {
    read_plies(path, variant, None)
}

/// As [`read`], but with a number of `plies` each opening is that much of its game or its line.
///
/// # Errors
/// As [`read`].
pub fn read_plies(
    path: &Path,
    variant: &Variant,
    plies: Option<usize>,
) -> Result<Vec<Opening>, FileError> {
    read_from(text::open(path)?, variant, plies).map_err(|fault| fault.in_file(path))
}

/// Reads the openings of a book.
///
/// # Errors
/// If there is none, or one breaks the rules or leaves nothing to play.
pub fn parse(text: &str, variant: &Variant) -> Result<Vec<Opening>, Fault> {
    let openings = match read_games(text.as_bytes(), text.as_bytes(), variant, None)? {
        Some(openings) => openings,
        None => parse_lines(text, variant)?,
    };
    any(openings)
}

fn read_from(
    mut source: impl BufRead,
    variant: &Variant,
    plies: Option<usize>,
) -> Result<Vec<Opening>, Fault> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let mut source = head.as_slice().chain(source);
    if let Some(openings) = read_games(&head, &mut source, variant, plies)? {
        return any(openings);
    }
    let mut openings = parse_lines(&text::read_from(source)?, variant)?;
    openings.iter_mut().for_each(|opening| opening.moves.truncate(plies.unwrap_or(usize::MAX)));
    any(openings)
}

/// `None`, with nothing read, unless a source that begins with `head` holds games.
fn read_games(
    head: &[u8],
    source: impl BufRead,
    variant: &Variant,
    plies: Option<usize>,
) -> Result<Option<Vec<Opening>>, Fault> {
    let mut collector = Collector::new(variant, plies);
    match head.trim_ascii_start() {
        [b'{', ..] => collector.add_records(source)?,
        [b'[' | b'%' | b';', ..] | [b'1', b'.', ..] => pgn::read(source, &mut collector)?,
        _ => return Ok(None),
    }
    Ok(Some(collector.openings))
}

fn parse_lines(text: &str, variant: &Variant) -> Result<Vec<Opening>, Fault> {
    let (mut openings, mut game) = (Vec::new(), Game::new(variant));
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let line = line.split('#').next().unwrap_or_default();
        if !line.trim().is_empty() {
            let opening = Opening::parse(&line.to_ascii_lowercase(), &mut game);
            openings.push(opening.map_err(|why| Fault::on_line(number, why))?);
        }
    }
    Ok(openings)
}

fn any(openings: Vec<Opening>) -> Result<Vec<Opening>, Fault> {
    if openings.is_empty() {
        return Err(Fault::new("the book has no opening; write a position or moves on each line"));
    }
    Ok(openings)
}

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
mod tokens;

use std::io::BufRead;
use std::path::Path;

use ponghauki_rules::{Game, Variant};

use crate::{Fault, FileError, text};
use games::Collector;
pub use opening::Opening;

/// The form of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One opening on each line.
    Plain,
    /// Games in the import format of PGN.
    Pgn,
    /// Games as in `games.jsonl`.
    Records,
}

/// Reads a book file, in the form that its ending names: `.pgn`, `.jsonl`, or else plain. With a
/// number of `plies`, each opening is that much of its game or its line.
///
/// # Errors
/// If the file cannot be read, or as [`read_from`].
pub fn read(
    path: &Path,
    variant: &Variant,
    plies: Option<usize>,
) -> Result<Vec<Opening>, FileError> {
    let form = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pgn") => Form::Pgn,
        Some("jsonl" | "json") => Form::Records,
        _ => Form::Plain,
    };
    read_from(text::open(path)?, form, variant, plies).map_err(|fault| fault.in_file(path))
}

/// As [`read`], from any source.
///
/// # Errors
/// If there is no opening, or one breaks the rules or leaves nothing to play.
pub fn read_from(
    source: impl BufRead,
    form: Form,
    variant: &Variant,
    plies: Option<usize>,
) -> Result<Vec<Opening>, Fault> {
    let mut collector = Collector::new(variant, plies);
    match form {
        Form::Plain => collector.openings = read_lines(&text::read_from(source)?, variant, plies)?,
        Form::Pgn => pgn::read(source, &mut collector)?,
        Form::Records => collector.add_records(source)?,
    }
    if collector.openings.is_empty() {
        return Err(Fault::new("the book has no opening; write a position or moves in it"));
    }
    Ok(collector.openings)
}

fn read_lines(text: &str, variant: &Variant, plies: Option<usize>) -> Result<Vec<Opening>, Fault> {
    let (mut openings, mut game) = (Vec::new(), Game::new(variant));
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if line.starts_with(['[', '{']) || line.starts_with("1.") {
            let cure =
                "this is no plain opening; end the name of a file of games in .pgn or .jsonl";
            return Err(Fault::on_line(number, cure));
        }
        if !line.is_empty() {
            let read = Opening::parse(&line.to_ascii_lowercase(), &mut game);
            let mut opening = read.map_err(|why| Fault::on_line(number, why))?;
            opening.moves.truncate(plies.unwrap_or(usize::MAX));
            openings.push(opening);
        }
    }
    Ok(openings)
}

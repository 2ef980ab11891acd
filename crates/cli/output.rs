//! What commands write: text, JSON and files.
//!
//! Commands write here and never with `println!`, so a closed pipe is an error and no panic.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use anyhow::Context;
pub use ponghauki_formats::percent;
use ponghauki_formats::{diagram, file};
use ponghauki_rules::{Position, Side, Variant};
use serde::Serialize;

use crate::interrupt::{self, Interruptible};

/// Runs `write` on standard output. Colour reaches only a terminal, and none under `NO_COLOR`.
pub fn print<T, E: From<io::Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    buffered(AutoStream::auto(io::stdout().lock()), write)
}

/// As [`print()`], but faster, for data that has no colour to remove.
pub fn print_plain<T, E: From<io::Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    buffered(io::stdout().lock(), write)
}

fn buffered<T, E: From<io::Error>>(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut out = BufWriter::new(out);
    let written = write(&mut out)?;
    out.flush()?;
    Ok(written)
}

/// Prints one JSON value on one line.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_plain(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Runs `write` on the file that `--out` names, which appears whole or not at all.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    interrupt::deferred(|| file::replace(path, |out| write(&mut Interruptible(out))))
        .with_context(|| format!("--out {}", path.display()))
}

/// The side's letter in its colour.
pub fn stone(side: Side) -> String {
    let colour = if side == Side::X { AnsiColor::Red } else { AnsiColor::Blue };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{side}{style:#}")
}

/// The board with coloured stones.
pub fn board(variant: &Variant, position: Position) -> String {
    diagram::draw_with(variant, position, stone)
}

/// A figure, or a dash where there is none.
pub fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("-".to_owned(), |figure| figure.to_string())
}

/// Lines of aligned columns. The first `left` columns are flush left and the others flush right.
pub fn columns(rows: &[Vec<String>], left: usize) -> String {
    let length = |cell: &String| console::measure_text_width(cell);
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(length).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let padded = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - length(cell));
        if column < left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    let line =
        |row: &Vec<String>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

//! What is wrong with a text or a file, and where.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::listed;

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Fault {
    /// The line, from 1, if the fault has one.
    pub line: Option<usize>,
    /// The column in that line, from 1.
    pub column: Option<usize>,
    /// The cause and the cure.
    pub message: String,
}

impl Fault {
    /// A fault of the text as a whole.
    pub fn new(message: impl ToString) -> Self {
        Self { line: None, column: None, message: message.to_string() }
    }

    /// A fault on one line.
    pub fn on_line(line: usize, message: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(message) }
    }

    /// A fault at a byte offset of `text`.
    pub(crate) fn at_offset(text: &str, offset: usize, message: impl ToString) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().map(|line| line.chars().count() + 1);
        Self { column, ..Self::on_line(before.matches('\n').count() + 1, message) }
    }

    /// The same fault, in the file at `path`.
    pub fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), fault: self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new("there is no such file; check the path"),
            io::ErrorKind::IsADirectory => Self::new("this is a folder; name a file in it"),
            _ => Self::new(error),
        }
    }
}

/// A [`Fault`] in a named file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{:.300}: {fault}", path.to_string_lossy())]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: Fault,
}

/// The one of `known` that `misspelt` most resembles, however little. For a message, see [`suggestion`].
pub fn nearest<'a>(misspelt: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().min_by(|a, b| likeness(misspelt, b).total_cmp(&likeness(misspelt, a)))
}

/// The one of `known` that `misspelt` was probably meant to be, if any is near.
pub fn near<'a>(misspelt: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(misspelt, known).filter(|meant| likeness(misspelt, meant) >= 0.8)
}

/// The cure for an unknown name: the known one that is near it or, where none is, all of them.
///
/// ```
/// use ponghauki_formats::suggestion;
///
/// let keys = ["name", "command", "options"];
/// assert_eq!(suggestion("comand", keys), r#"the nearest known one is "command""#);
/// assert_eq!(suggestion("env", keys), r#"use "name", "command" or "options""#);
/// ```
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match near(unknown, known.iter().copied()) {
        Some(meant) => format!("the nearest known one is \"{meant}\""),
        None if known.is_empty() => "there are none to give here".to_owned(),
        None => format!("use {}", listed(known.iter().map(|name| format!("\"{name}\"")), "or")),
    }
}

fn likeness(written: &str, known: &str) -> f64 {
    // Only the beginning is compared, so that a huge word costs nothing.
    let written = written[..written.floor_char_boundary(64)].to_lowercase();
    strsim::jaro_winkler(&written, &known.to_lowercase())
}

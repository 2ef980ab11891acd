//! Reading lines in bounded memory, from files and from other programs.

use std::io::{self, BufRead, Read};

use crate::Fault;
use crate::text::NOT_UTF8;

/// Why a line could not be had. After the first two, reading goes on with the next line.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The line is longer than this many bytes.
    #[error("the line is longer than the limit of {0} bytes")]
    TooLong(usize),
    /// The line is not UTF-8.
    #[error("{NOT_UTF8}")]
    NotUtf8,
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The lines of a source, each without the white space around it, so CRLF reads as LF.
#[derive(Debug)]
pub struct Lines<R> {
    source: R,
    limit: usize,
    buffer: Vec<u8>,
    number: usize,
    /// The rest of an overlong line is skipped only on demand, since it may never end.
    inside_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads lines of up to `limit` bytes from `source`.
    pub fn new(source: R, limit: usize) -> Self {
        Self { source, limit, buffer: Vec::new(), number: 0, inside_long_line: false }
    }

    /// The next line, or `None` at the end of the source.
    ///
    /// # Errors
    /// See [`LineError`].
    pub fn next_line(&mut self) -> Result<Option<&str>, LineError> {
        if std::mem::take(&mut self.inside_long_line) {
            self.source.skip_until(b'\n')?;
        }
        self.buffer.clear();
        let allowed = self.limit as u64 + 1;
        if self.source.by_ref().take(allowed).read_until(b'\n', &mut self.buffer)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        if self.buffer.len() > self.limit && !self.buffer.ends_with(b"\n") {
            self.inside_long_line = true;
            return Err(LineError::TooLong(self.limit));
        }
        let line = str::from_utf8(&self.buffer).map_err(|_| LineError::NotUtf8)?;
        // A pipe cannot go through the decoder, which would wait for more than a short first line.
        Ok(Some(line.strip_prefix('\u{feff}').filter(|_| self.number == 1).unwrap_or(line).trim()))
    }

    /// The line last read, whatever was wrong with it.
    pub(crate) fn last_bytes(&self) -> &[u8] {
        &self.buffer
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// A fault on the line last read.
    pub fn fault(&self, message: impl ToString) -> Fault {
        Fault::on_line(self.number, message)
    }
}

//! A file of games that is appended to, and that is only ever replaced whole.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ponghauki_formats::{FileError, file};

use crate::error::in_file;

pub(in crate::tournament) struct Journal {
    pub path: PathBuf,
    pub file: File,
    pub length: u64,
}

impl Journal {
    pub fn open(path: PathBuf) -> Result<Self, FileError> {
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(in_file(&path))?;
        let length = (&file).seek(SeekFrom::End(0)).map_err(in_file(&path))?;
        Ok(Self { path, file, length })
    }

    /// Opens the file that has replaced this one.
    pub fn reopen(&mut self) -> Result<(), FileError> {
        *self = Self::open(self.path.clone())?;
        Ok(())
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<Range<u64>, FileError> {
        self.file.write_all(bytes).map_err(in_file(&self.path))?;
        self.length += bytes.len() as u64;
        Ok(self.length - bytes.len() as u64..self.length)
    }

    pub fn truncate(&mut self, length: u64) -> Result<(), FileError> {
        let done = self.file.set_len(length).and(self.file.seek(SeekFrom::Start(length)));
        self.length = done.map_err(in_file(&self.path))?;
        Ok(())
    }

    /// Makes the file at `path` of these parts of this one.
    pub fn copy(
        &self,
        mut parts: impl Iterator<Item = Range<u64>>,
        path: &Path,
    ) -> Result<(), FileError> {
        let copy = |out: &mut dyn Write| {
            parts.try_for_each(|part| {
                (&self.file).seek(SeekFrom::Start(part.start))?;
                io::copy(&mut (&self.file).take(part.end - part.start), out).map(drop)
            })
        };
        file::replace(path, copy).map_err(in_file(path))
    }
}

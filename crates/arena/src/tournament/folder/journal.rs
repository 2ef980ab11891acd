//! A file of games that is appended to, and that is only ever replaced whole.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ponghauki_formats::{FileError, file};

use crate::error::in_file;

pub(in crate::tournament) struct Journal {
    pub path: PathBuf,
    /// With its length. It is open only while games are appended: Windows replaces no open file.
    appending: Option<(File, u64)>,
}

impl Journal {
    /// Makes the file, if there is none.
    pub fn new(path: PathBuf) -> Result<Self, FileError> {
        File::options().create(true).append(true).open(&path).map_err(in_file(&path))?;
        Ok(Self { path, appending: None })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<Range<u64>, FileError> {
        let open = || {
            let mut file = File::options().write(true).open(&self.path)?;
            file.seek(SeekFrom::End(0)).map(|length| (file, length))
        };
        let opened = self.appending.take().map_or_else(open, Ok).map_err(in_file(&self.path))?;
        let (file, length) = self.appending.insert(opened);
        file.write_all(bytes).map_err(in_file(&self.path))?;
        *length += bytes.len() as u64;
        Ok(*length - bytes.len() as u64..*length)
    }

    /// Returns once what was appended is safe on disk.
    pub fn close(self) -> Result<(), FileError> {
        self.appending.map_or(Ok(()), |(file, _)| file.sync_data()).map_err(in_file(&self.path))
    }

    /// Makes the file at `path`, which may be this one, of these parts of this one.
    pub fn copy(
        &mut self,
        mut parts: impl Iterator<Item = Range<u64>>,
        path: &Path,
    ) -> Result<(), FileError> {
        self.appending = None;
        let copy = |out: &mut dyn Write| {
            let mut file = File::open(&self.path)?;
            parts.try_for_each(|part| {
                file.seek(SeekFrom::Start(part.start))?;
                io::copy(&mut (&file).take(part.end - part.start), out).map(drop)
            })
        };
        file::replace(path, copy).map_err(in_file(path))
    }
}

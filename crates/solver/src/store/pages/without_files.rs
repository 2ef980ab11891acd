//! WebAssembly has neither files nor Zstandard, so there the three calls that need them fail.

use std::io::{self, ErrorKind::Unsupported};

use super::{Section, TableFile, read_failure};
use crate::TableError;

pub(crate) fn pack<T>(_pages: T) -> io::Result<Vec<Vec<u8>>> {
    Err(Unsupported.into())
}

impl TableFile {
    pub fn read(&self, _offset: u64, _bytes: &mut [u8]) -> Result<(), TableError> {
        Err(read_failure(&self.path, Unsupported.into()))
    }
}

impl Section {
    pub fn unpack<T>(&self, _first: u64, _targets: T) -> Result<(), TableError> {
        self.file.read(self.start, &mut [])
    }
}

//! Keeping two commands from writing their results to one folder at once.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use ponghauki_formats::{Fault, FileError};

use crate::error::in_file;

/// Makes the folder, and keeps others out for as long as the returned file is open. That is a file
/// of its own, since on Windows a lock would keep readers from the results.
pub(crate) fn lock(folder: &Path) -> Result<File, FileError> {
    let refusal = |why: &str| Fault::new(why).in_file(folder);
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => refusal("this is a file; name a folder"),
        _ => in_file(folder)(error),
    })?;
    // Windows locks no file that is open only for appending.
    let file = File::options().create(true).write(true).truncate(false).open(folder.join(".lock"));
    let file = file.map_err(in_file(folder))?;
    // A file system that has no locks is no reason to refuse.
    let Err(TryLockError::WouldBlock) = file.try_lock() else { return Ok(file) };
    Err(refusal("another run is using it; wait for that, or name another folder"))
}

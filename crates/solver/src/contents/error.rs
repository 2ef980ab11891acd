//! Why a look-up fails.

use std::io;
use std::path::PathBuf;

/// Why a table gave no value, or its file could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The position has other points or stones than the table's variant.
    #[error("the position does not belong to the table's rules")]
    ForeignPosition,
    /// The file could not be read.
    #[error("{:.300}: {cause}", path.to_string_lossy())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is not a sound table for these rules.
    #[error("{}: {problem}", path.display())]
    Refused {
        /// The file.
        path: PathBuf,
        /// The cause and the cure.
        problem: String,
    },
    /// The table's values do not hold for the game that it was asked about.
    #[error("the table was solved for other rules")]
    OtherRules,
}

//! Why a tournament cannot begin or go on. What a bot does in one is never among these.

use std::io;
use std::path::Path;

use ponghauki_formats::{Fault, FileError};
use ponghauki_solver::{SolveError, Stopped, TableError};

/// Why a tournament, an exam or a check cannot begin or go on.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    /// A setting is wrong; the text gives the cause and the cure.
    #[error("{0}")]
    Setting(String),
    /// A program cannot be started.
    #[error("cannot start {name}: {why}")]
    Launch {
        /// The player.
        name: String,
        /// The cause and the cure.
        why: String,
    },
    /// No sandbox can be had; the text gives the cause and the cure.
    #[error("there can be no sandbox here, so no bot was run: {0}")]
    NoSandbox(String),
    /// An [`Opponent`](crate::Opponent) gave no move; the text says what it did.
    #[error("{0}")]
    Forfeit(String),
    /// The wait for an opponent was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A file cannot be read or written, or is not as it should be.
    #[error(transparent)]
    File(#[from] FileError),
    /// The folder holds a run, and the settings do not ask to go on with it.
    #[error(transparent)]
    EarlierRun(FileError),
    /// The settings add to the run that is to be resumed, and do not ask to extend it.
    #[error(transparent)]
    Grown(FileError),
    /// The submission of this player is not the one that the run to be resumed has played.
    #[error("the submission of {0} has changed since its games were played")]
    Resubmitted(String),
    /// The table has failed.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The positions cannot be numbered.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The system refuses a thread or a signal handler.
    #[error("the system refused: {0}; lower the concurrency, or close other programs")]
    System(#[from] io::Error),
}

/// Returns [`ArenaError::Setting`] with a formatted message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::ArenaError::Setting(format!($($message)+)));
        }
    };
}

pub(crate) use require;

/// Places an I/O error in the file at `path`.
pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| Fault::from(error).in_file(path)
}

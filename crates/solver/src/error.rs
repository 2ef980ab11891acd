//! Why a solve or a look-up fails.

use std::io;
use std::path::PathBuf;

use bytesize::ByteSize;

use crate::{Stopped, Value};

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
    /// The game is too large for a table of all arrangements, and more than play reaches was asked for.
    #[error(
        "the game is so large that only the positions which play reaches from its start were solved"
    )]
    OnlyReached,
    /// The position has numbers of stones that play cannot come to, and solving those has failed.
    #[error(
        "play cannot come to these numbers of stones, so the table lacks them ({0}); solve from this position as the start"
    )]
    Unsolved(Box<SolveError>),
    /// A stored value is not the best of its moves.
    #[error(
        "the table is wrong: it calls {position} a {stored}, and its moves make it a {expected}"
    )]
    WrongValue {
        /// The position, as text.
        position: String,
        /// Its value in the table.
        stored: Value,
        /// The value that follows from its children.
        expected: Value,
    },
}

impl From<SolveError> for TableError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Table(error) => error,
            error => Self::Unsolved(Box::new(error)),
        }
    }
}

/// Why a board was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The work could need more memory than allowed.
    #[error(
        "{} positions need up to {} of memory, and the budget is {}",
        amount(*positions), size(*needed), ByteSize(*budget)
    )]
    OverBudget {
        /// The positions of the variant.
        positions: u128,
        /// The bytes that the work could need.
        needed: u128,
        /// The bytes allowed.
        budget: u64,
    },
    /// Work whose size was not known beforehand has used up its memory.
    #[error(
        "the game has more than {} positions, which fill the memory budget of {}",
        amount(*positions), ByteSize(*budget)
    )]
    Outgrown {
        /// The positions found until then.
        positions: u128,
        /// The bytes allowed.
        budget: u64,
    },
    /// There are more positions than a [`TablePolicy`](crate::TablePolicy) solves.
    #[error("the game has {} positions, and the limit is {}", amount(*positions), amount(*most))]
    TooManyPositions {
        /// The positions of the variant.
        positions: u128,
        /// The positions allowed.
        most: u128,
    },
    /// The [`Budget`](crate::Budget) has stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The budget allows the work, but the system gave no memory for it.
    #[error("the system refused {} of memory; use a smaller board", ByteSize(*bytes))]
    OutOfMemory {
        /// The bytes asked for.
        bytes: u64,
    },
    /// The disk has too little room for the stages and the table.
    #[error("the solve needs about {} of disk, and {} are free", size(*needed), ByteSize(*free))]
    OutOfDisk {
        /// The bytes that the rest of the work is expected to write.
        needed: u128,
        /// The bytes free.
        free: u64,
    },
    /// A stage that was asked for, or that one needs, is not there.
    #[error("stage {stage} is not finished, or these rules have none of that number")]
    MissingStage {
        /// Its number.
        stage: usize,
    },
    /// The positions are too many to number.
    #[error("{} positions are too many to number; use a smaller board", amount(*positions))]
    Uncountable {
        /// The positions of the variant.
        positions: u128,
    },
    /// The board has more symmetries than can be listed.
    #[error("the board has over {most} symmetries, too many to count positions up to symmetry")]
    TooSymmetric {
        /// The most that can be listed.
        most: usize,
    },
    /// Some win takes more plies than a table can hold.
    #[error("a win takes {plies} plies or more, which no table can hold; use a smaller board")]
    TooDeep {
        /// The first distance that does not fit.
        plies: u32,
    },
    /// A table that the work reads has failed.
    #[error(transparent)]
    Table(#[from] TableError),
}

fn amount(count: u128) -> String {
    if count < 1_000_000 { count.to_string() } else { format!("{:.2e}", count as f64) }
}

fn size(bytes: u128) -> String {
    let too_large = |_| format!("{} bytes", amount(bytes));
    u64::try_from(bytes).map_or_else(too_large, |bytes| ByteSize(bytes).to_string())
}

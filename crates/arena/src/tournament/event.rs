//! What a tournament reports while it runs.

/// What a tournament reports while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that the user should know, and that does not stop the run.
    Warning(&'a str),
    /// More games have been counted.
    Progress {
        /// The games counted.
        done: u64,
        /// The games scheduled.
        total: u64,
    },
}

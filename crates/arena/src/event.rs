//! What a tournament or an exam reports while it runs.

/// What a tournament or an exam reports while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that the user should know, and that does not stop the run.
    Warning(&'a str),
    /// More games or answers have been counted.
    Progress {
        /// Those counted.
        done: u64,
        /// Those scheduled.
        total: u64,
    },
}

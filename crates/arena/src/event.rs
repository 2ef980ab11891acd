//! What a tournament or an exam reports while it runs.

use ponghauki_standings::Pairing;

/// What a tournament or an exam reports while it runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<'a> {
    /// Something that the user should know, and that does not stop the run.
    Warning(&'a str),
    /// How the pairing that is being played stands, a few times a second at most.
    Score(&'a Pairing),
    /// More games or answers have been counted.
    Progress {
        /// Those counted.
        done: u64,
        /// Those scheduled.
        total: u64,
    },
}

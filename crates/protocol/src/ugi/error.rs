//! What cannot be read.

/// Why a line, or a word in it, is no request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    pub(super) message: String,
    pub(super) is_of_position: bool,
}

impl ParseError {
    pub(super) fn new(message: String) -> Self {
        Self { message, is_of_position: false }
    }
}

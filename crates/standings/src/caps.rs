//! The caps of a sandbox, as runs and exams record them.

use serde::{Deserialize, Serialize};

/// What a confined program may use. One that passes a cap loses its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Caps {
    /// The bytes of memory that all of a program's processes may use: 1 GiB unless set.
    pub memory: u64,
    /// How many processes and threads it may have at once: 128 unless set.
    pub processes: u32,
    /// The bytes that it may keep in its scratch folder: 64 MiB unless set.
    pub scratch: u64,
}

impl Default for Caps {
    fn default() -> Self {
        Self { memory: 1 << 30, processes: 128, scratch: 64 << 20 }
    }
}

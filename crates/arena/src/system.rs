//! What the arena asks of the operating system: child processes that can be waited for with a
//! deadline, and that leave nothing behind.

#[cfg(target_os = "linux")]
mod orphans;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub(crate) use orphans::Orphans;
#[cfg(unix)]
pub(crate) use unix::{Process, kill_group_of, path_of, used_bytes};
#[cfg(windows)]
pub(crate) use windows::{Process, kill_group_of, path_of, used_bytes};

/// Bytes on their way to and from a process.
#[derive(Debug, Default)]
pub(crate) struct Buffers {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

/// What one wait for a process brought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Output,
    /// Nothing on its standard output.
    Quiet,
    /// Its standard output has ended.
    Closed,
}

const CHUNK_BYTES: usize = 16 << 10;

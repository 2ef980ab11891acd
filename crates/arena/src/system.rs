//! What the arena asks of the operating system: child processes that can be waited for with a
//! deadline, and that leave nothing behind.

#[cfg(target_os = "linux")]
mod orphans;
#[cfg(unix)]
mod unix;
mod usage;
#[cfg(windows)]
mod windows;

use std::fs::{self, DirEntry};
use std::path::Path;

#[cfg(target_os = "linux")]
pub(crate) use orphans::Orphans;
#[cfg(unix)]
pub(crate) use unix::{Process, kill_group_of, used_bytes};
#[cfg(windows)]
pub(crate) use windows::{Process, kill_group_of, used_bytes};

pub(crate) use usage::{Family, processor_time};

/// Who this process runs as, and the most that its children can be allowed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Host {
    pub user: u32,
    pub group: u32,
    pub file_bytes: u64,
    pub processes: u64,
    pub memory: u64,
}

impl Host {
    #[cfg(target_os = "linux")]
    pub fn of_this_process() -> Option<Self> {
        use rustix::process::{Resource, getgid, getrlimit, getuid};

        let hard = |resource| getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let soft = |resource| getrlimit(resource).current.unwrap_or(u64::MAX);
        Some(Self {
            user: getuid().as_raw(),
            group: getgid().as_raw(),
            file_bytes: hard(Resource::Fsize),
            processes: hard(Resource::Nproc),
            memory: soft(Resource::Data).min(soft(Resource::As)),
        })
    }

    /// Only the sandbox asks, and only Linux has one.
    #[cfg(not(target_os = "linux"))]
    pub fn of_this_process() -> Option<Self> {
        None
    }
}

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

/// What can be read of a folder.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().map_while(Result::ok)
}

const CHUNK_BYTES: usize = 16 << 10;

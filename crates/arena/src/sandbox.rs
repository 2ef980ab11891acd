//! Running programs that are not trusted: bubblewrap isolates them, and a watchdog caps them.

mod bubblewrap;
mod mounts;
mod ownership;
mod tools;

pub(crate) use bubblewrap::{Build, Sandbox};
pub(crate) use mounts::Mounts;
pub(crate) use ownership::{OwnFiles, holds_results, real};
pub(crate) use tools::Tools;

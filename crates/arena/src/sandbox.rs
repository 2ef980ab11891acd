//! Running programs that are not trusted: bubblewrap isolates them, and a watchdog caps them.

mod bubblewrap;
mod mounts;
mod ownership;

pub(crate) use bubblewrap::{Sandbox, Tools};
pub(crate) use mounts::Mounts;
pub(crate) use ownership::{OwnFiles, holds_results, real};

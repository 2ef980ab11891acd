//! The process-wide part of running bots: signals, and descendants that try to stay behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::ArenaError;
#[cfg(target_os = "linux")]
use crate::system::Orphans;

/// For a program whose only job is to run bots. It turns Ctrl-C and `SIGTERM` into a flag for the
/// rest of the program's life. On Linux, dropping it kills every descendant that was started since,
/// even one that has left its bot's process group.
#[derive(Debug)]
pub struct Supervisor {
    stop: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    #[cfg(target_os = "linux")]
    _orphans: Orphans,
}

impl Supervisor {
    /// Installs the signal handlers.
    ///
    /// # Errors
    /// If the system refuses them.
    pub fn install() -> Result<Self, ArenaError> {
        let (stop, signal) = (Arc::default(), Arc::default());
        for number in [SIGINT, SIGTERM] {
            flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            flag::register(number, Arc::clone(&stop))?;
        }
        Ok(Self {
            stop,
            signal,
            #[cfg(target_os = "linux")]
            _orphans: Orphans::adopt(),
        })
    }

    /// The flag that a signal sets.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    /// Ends the supervision, and returns the number of the signal that came, if one did.
    pub fn finish(self) -> Option<i32> {
        Some(self.signal.load(Ordering::SeqCst) as i32).filter(|&number| number != 0)
    }
}

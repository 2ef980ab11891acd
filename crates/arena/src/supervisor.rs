//! The process-wide part of running bots: signals, and descendants that try to stay behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use ponghauki_solver::Budget;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::ArenaError;
#[cfg(target_os = "linux")]
use crate::system::Orphans;

/// For a program whose only job is to run bots. Ctrl-C and `SIGTERM` only cancel a budget for the
/// rest of the program's life. On Linux, dropping it kills every descendant that was started since,
/// even one that has left its bot's process group.
#[derive(Debug)]
pub struct Supervisor {
    signal: Arc<AtomicI32>,
    #[cfg(target_os = "linux")]
    _orphans: Orphans,
}

impl Supervisor {
    /// Installs the signal handlers, which cancel `budget`.
    ///
    /// # Errors
    /// If the system refuses them.
    #[allow(unsafe_code)]
    pub fn install(budget: &Budget) -> Result<Self, ArenaError> {
        let signal = Arc::new(AtomicI32::new(0));
        for number in [SIGINT, SIGTERM] {
            let (signal, budget) = (signal.clone(), budget.clone());
            let handler = move || {
                signal.store(number, Ordering::SeqCst);
                budget.cancel();
            };
            // SAFETY: the system allows a signal handler little, and this one only stores two atomics.
            unsafe { signal_hook::low_level::register(number, handler) }?;
        }
        Ok(Self {
            signal,
            #[cfg(target_os = "linux")]
            _orphans: Orphans::adopt(),
        })
    }

    /// Ends the supervision, and returns the number of the signal that came, if one did.
    pub fn finish(self) -> Option<i32> {
        Some(self.signal.load(Ordering::SeqCst)).filter(|&number| number != 0)
    }
}

//! The process-wide part of running bots: signals, and descendants that try to stay behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use ponghauki_solver::Budget;
use signal_hook::consts::SIGINT;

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
    /// If the system refuses them, as it does a second one on Windows.
    #[allow(unsafe_code)]
    pub fn install(budget: &Budget) -> Result<Self, ArenaError> {
        let signal = Arc::new(AtomicI32::new(0));
        let handler = |number| {
            let (signal, budget) = (signal.clone(), budget.clone());
            move || {
                signal.store(number, Ordering::SeqCst);
                budget.cancel();
            }
        };
        #[cfg(unix)]
        for number in [SIGINT, signal_hook::consts::SIGTERM] {
            // SAFETY: the system allows a signal handler little, and this one only stores two atomics.
            unsafe { signal_hook::low_level::register(number, handler(number)) }?;
        }
        #[cfg(windows)]
        ctrlc::set_handler(handler(SIGINT)).map_err(std::io::Error::other)?;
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

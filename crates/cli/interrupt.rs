//! Letting Ctrl-C unwind the writing of a file, so that its draft is removed.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// While this is false, a signal only sets it. So a second signal always ends the process.
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let ends_at_once = Arc::new(AtomicBool::new(true));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, ends_at_once.clone())
            .and_then(|_| flag::register(signal, ends_at_once.clone()))
            .expect("these two signals can be caught");
    }
    ends_at_once
});

/// Runs `work`. A signal that comes meanwhile fails each [`Interruptible`], and ends the process
/// once `work` has returned.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    ENDS_AT_ONCE.store(false, SeqCst);
    let result = work();
    if ENDS_AT_ONCE.swap(true, SeqCst) {
        low_level::raise(SIGINT).ok();
    }
    result
}

/// A writer for use within [`deferred`].
pub struct Interruptible<'a>(pub &'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if ENDS_AT_ONCE.load(SeqCst) {
            Err(io::Error::other("interrupted"))
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

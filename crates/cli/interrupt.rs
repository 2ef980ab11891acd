//! Letting Ctrl-C unwind the writing of a file, so that its draft is removed.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;

/// While this is false, a signal only sets it. So a second signal always ends the process.
static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let ends_at_once = Arc::new(AtomicBool::new(true));
    #[cfg(unix)]
    for signal in [SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, ends_at_once.clone())
            .and_then(|_| signal_hook::flag::register(signal, ends_at_once.clone()))
            .expect("these two signals can be caught");
    }
    #[cfg(windows)]
    ctrlc::set_handler(end_if_asked).expect("no command that saves a file has another handler");
    ends_at_once
});

/// Ends the process as Ctrl-C does, unless that is being put off; then the next call will.
fn end_if_asked() {
    if ENDS_AT_ONCE.swap(true, SeqCst) {
        #[cfg(unix)]
        signal_hook::low_level::raise(SIGINT).ok();
        std::process::exit(128 + SIGINT);
    }
}

/// Runs `work`. A signal that comes meanwhile fails each [`Interruptible`], and ends the process
/// once `work` has returned.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    ENDS_AT_ONCE.store(false, SeqCst);
    let result = work();
    end_if_asked();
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

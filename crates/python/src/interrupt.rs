//! Long work that leaves the GIL to others, and stops on Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ponghauki_solver::{Budget, SolveOptions};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` within `memory` bytes on other threads, since only this one may hear signals.
pub fn run<T: Send>(
    py: Python<'_>,
    memory: Option<u64>,
    work: impl FnOnce(&SolveOptions) -> PyResult<T> + Send,
) -> PyResult<T> {
    // The global pool would not survive the fork of `multiprocessing`.
    let pool = rayon::ThreadPoolBuilder::new()
        .build()
        .map_err(|why| PyOSError::new_err(why.to_string()))?;
    let budget = Budget::new();
    let options = SolveOptions::default()
        .memory(memory.unwrap_or(SolveOptions::DEFAULT_MEMORY))
        .budget(&budget);
    py.detach(|| {
        pool.in_place_scope(|scope| {
            let (_stop, (sender, result)) = (budget.cancel_on_drop(), mpsc::channel());
            scope.spawn(move |_| _ = sender.send(work(&options)));
            loop {
                match result.recv_timeout(POLL_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                    // A worker that sent nothing has panicked, which the scope passes on.
                    sent => return sent.map_err(crate::errors::bad_value)?,
                }
            }
        })
    })
}

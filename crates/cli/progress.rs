//! A progress bar on standard error, for terminals only.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(150);

/// Shows a share done and an estimate, and clears itself when dropped.
pub struct Bar {
    doing: &'static str,
    started: Instant,
    drawn: OnceLock<ProgressBar>,
}

impl Bar {
    pub fn new(doing: &'static str) -> Self {
        Self { doing, started: Instant::now(), drawn: OnceLock::new() }
    }

    /// Puts `text` before the bar, or alone where no share of the work is known.
    pub fn note(&self, text: String) {
        let alone = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        self.drawn.get_or_init(alone).set_message(text);
    }

    pub fn show(&self, done: u64, total: u64) {
        if self.drawn.get().is_none() && self.started.elapsed() < PATIENCE {
            return;
        }
        let bar = self.drawn.get_or_init(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {eta} left");
            ProgressBar::new(total)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
                .with_message(self.doing)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
}

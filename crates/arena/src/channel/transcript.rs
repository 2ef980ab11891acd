//! One program's share of the protocol log.

use std::fmt::Display;
use std::sync::Arc;

use crate::log::Log;

/// How much of what follows one request is logged, so that a flood cannot fill the disk.
const LOGGED_BYTES: usize = 64 << 10;

pub(super) struct Transcript {
    log: Option<Arc<Log>>,
    name: String,
    pub game: u64,
    allowance: usize,
}

impl Transcript {
    pub fn new(log: Option<Arc<Log>>, name: &str) -> Self {
        Self { log, name: name.to_owned(), game: 0, allowance: 0 }
    }

    pub fn sent(&mut self, line: impl Display) {
        if let Some(log) = &self.log {
            log.write(self.game, &self.name, '<', &line.to_string());
            self.allowance = LOGGED_BYTES;
        }
    }

    /// Whether what is received now would be logged.
    pub fn has_room(&self) -> bool {
        self.allowance > 0
    }

    pub fn received(&mut self, mark: char, text: &str) {
        let Some(log) = self.log.as_ref().filter(|_| self.allowance > 0) else { return };
        log.write(self.game, &self.name, mark, text);
        self.allowance = self.allowance.saturating_sub(text.len() + 32);
        if self.allowance == 0 {
            log.write(self.game, &self.name, '#', "further output is left out");
        }
    }
}

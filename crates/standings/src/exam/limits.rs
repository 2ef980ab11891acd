//! The limits that an exam is sat under.

use std::fmt;

use ponghauki_formats::listed;
use serde::{Deserialize, Serialize};

use crate::Caps;

/// The limits of each move and the deadlines, with times in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct ExamLimits {
    /// The time for each move.
    pub movetime: Option<u64>,
    /// The plies to search.
    pub depth: Option<u32>,
    /// The positions to search.
    pub nodes: Option<u64>,
    /// How far a program may overstep its time.
    pub margin: u64,
    /// The deadline of each reply that no move time bounds.
    pub timeout: u64,
    /// The deadline for starting.
    pub startup_timeout: u64,
    /// The caps of the sandbox, if any player was in one.
    pub caps: Option<Caps>,
}

impl ExamLimits {
    /// Why marks under these limits do not compare with marks under the `earlier` ones, if so.
    pub(super) fn change_from(self, earlier: Self) -> Option<String> {
        if self.to_string() != earlier.to_string() {
            return Some(format!("it was sat under {self}, and not {earlier}"));
        }
        let has_other_caps = self.caps.zip(earlier.caps).is_some_and(|(own, other)| own != other);
        has_other_caps.then(|| "its sandbox had other caps".to_owned())
    }
}

/// Those that bear on a move, like `100 ms a move with a margin of 200 ms`.
impl fmt::Display for ExamLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = match self.movetime {
            Some(time) => format!("{time} ms a move with a margin of {} ms", self.margin),
            None => format!("a timeout of {} ms", self.timeout),
        };
        let limits = [
            self.depth.map(|it| format!("depth {it}")),
            self.nodes.map(|it| format!("{it} nodes")),
            Some(time),
        ];
        f.write_str(&listed(limits.into_iter().flatten(), "and"))
    }
}

//! The limits that players move under.

use std::time::Duration;

use ponghauki_standings::{Caps, ExamLimits};

use super::time_control::{LONGEST, TimeControl};
use crate::ArenaError;
use crate::error::require;

/// The limits of each move, and the deadlines. With no limit, a move gets one second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// The clock.
    pub clock: Option<TimeControl>,
    /// The time for each move.
    pub move_time: Option<Duration>,
    /// The plies to search.
    pub depth: Option<u32>,
    /// The positions to search.
    pub nodes: Option<u64>,
    /// How far a program may overstep its clock or its move times, in all: 200 ms unless set. Under
    /// a move time, each move restores a twentieth of it.
    pub margin: Duration,
    /// The deadline of `ugiok`, and of the first `readyok`: 10 s unless set.
    pub startup_timeout: Duration,
    /// The deadline of each later reply that no clock or move time bounds: 10 s unless set.
    pub timeout: Duration,
}

impl Default for Control {
    fn default() -> Self {
        Self {
            clock: None,
            move_time: None,
            depth: None,
            nodes: None,
            margin: Duration::from_millis(200),
            startup_timeout: Duration::from_secs(10),
            timeout: Duration::from_secs(10),
        }
    }
}

impl From<ExamLimits> for Control {
    fn from(limits @ ExamLimits { depth, nodes, .. }: ExamLimits) -> Self {
        let [margin, timeout, startup_timeout] =
            [limits.margin, limits.timeout, limits.startup_timeout].map(Duration::from_millis);
        let move_time = limits.movetime.map(Duration::from_millis);
        Self { clock: None, move_time, depth, nodes, margin, startup_timeout, timeout }
    }
}

impl Control {
    pub(crate) fn check(&self) -> Result<(), ArenaError> {
        let clock = self.clock.iter().flat_map(|clock| [clock.base, clock.increment]);
        let mut times =
            clock.chain(self.move_time).chain([self.margin, self.startup_timeout, self.timeout]);
        require!(times.all(|time| time <= LONGEST), "a time is too long; use {LONGEST:?} at most");
        require!(
            self.clock.is_none() || self.move_time.is_none(),
            "there is both a clock and a move time; keep one of the two"
        );
        Ok(())
    }

    /// The time for each move, given or by default.
    pub(crate) fn time_per_move(&self) -> Option<Duration> {
        let unlimited = self.clock.is_none() && self.depth.is_none() && self.nodes.is_none();
        self.move_time.or(unlimited.then_some(Duration::from_secs(1)))
    }

    /// As an exam records them.
    pub(crate) fn for_exam(&self, caps: Option<Caps>) -> ExamLimits {
        let millis = |time: Duration| time.as_millis() as u64;
        let [margin, timeout, startup_timeout] =
            [self.margin, self.timeout, self.startup_timeout].map(millis);
        let (movetime, depth, nodes) = (self.time_per_move().map(millis), self.depth, self.nodes);
        ExamLimits { movetime, depth, nodes, margin, timeout, startup_timeout, caps }
    }

    /// The time control as a PGN tag gives it. A time for each move is a period of one move.
    pub(crate) fn in_pgn(&self) -> String {
        match (self.clock, self.time_per_move()) {
            (Some(clock), _) => clock.to_string(),
            (None, Some(time)) => format!("1/{}", time.as_secs_f64()),
            (None, None) => "-".to_owned(),
        }
    }
}

/// The limits that one player has in place of the tournament's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnLimits {
    pub clock: Option<TimeControl>,
    pub move_time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl OwnLimits {
    /// `common` with these in their places. A clock and a move time replace each other.
    pub fn over(&self, common: &Control) -> Control {
        let keeps_time = self.clock.is_none() && self.move_time.is_none();
        Control {
            clock: if keeps_time { common.clock } else { self.clock },
            move_time: if keeps_time { common.move_time } else { self.move_time },
            depth: self.depth.or(common.depth),
            nodes: self.nodes.or(common.nodes),
            ..*common
        }
    }
}

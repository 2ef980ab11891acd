//! A clock, as cutechess and fastchess write it.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;
use std::time::Duration;

use ponghauki_rules::excerpt;

/// Keeps every sum of times far from overflow.
pub(super) const LONGEST: Duration = Duration::from_secs(1_000_000);

/// A clock, written `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`: `1+0.01`, `0+5`, `40/60` or `1:30+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// Each side's time at the start. If it is zero, the clock starts with one increment.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// After each so many of a side's moves, it gets the base again.
    pub moves: Option<NonZeroU32>,
}

impl TimeControl {
    pub(super) fn at_start(self) -> Duration {
        if self.base.is_zero() { self.increment } else { self.base }
    }

    fn read(text: &str) -> Option<Self> {
        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
            None => (None, text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        let time = |part: &str| {
            let (minutes, seconds) = part.split_once(':').unwrap_or(("0", part));
            let seconds = seconds.trim().parse().ok().filter(|&seconds: &f64| seconds >= 0.0)?;
            let seconds = f64::from(minutes.trim().parse::<u32>().ok()?) * 60.0 + seconds;
            let micros = (seconds * 1e6).round() as u64;
            Some(Duration::from_micros(micros)).filter(|&time| time <= LONGEST)
        };
        Some(Self { base: time(base)?, increment: time(increment)?, moves })
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).filter(|clock| clock.at_start().as_millis() > 0).ok_or_else(|| {
            format!(
                "{} is no time control; write seconds and an increment, such as 1+0.01 or 1:30+2, \
                 or moves and seconds, such as 40/60, with 0.001 to 1000000 seconds",
                excerpt(text)
            )
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (base, increment) = (self.base.as_secs_f64(), self.increment.as_secs_f64());
        match self.moves {
            None => write!(f, "{base}+{increment}"),
            Some(moves) if self.increment.is_zero() => write!(f, "{moves}/{base}"),
            Some(moves) => write!(f, "{moves}/{base}+{increment}"),
        }
    }
}

//! How long a program takes over its moves, and how much of the processor it uses.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

/// The times of a program's moves, in bounded memory. It serializes in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    /// How many moves took each number of microseconds, cut to three digits.
    counts: BTreeMap<u64, u64>,
    worst: u64,
    total: u64,
    processor: Option<u64>,
}

impl Timing {
    /// The headings of the [`cells`](Self::cells).
    pub const HEADINGS: [&str; 4] = ["Median move", "Worst move", "All moves", "Processor"];

    pub(crate) fn add(&mut self, times: impl Iterator<Item = Duration>, processor_ms: Option<u64>) {
        for micros in times.map(|it| u64::try_from(it.as_micros()).unwrap_or(u64::MAX)) {
            let step = 10_u64.pow(micros.max(100).ilog10() - 2);
            *self.counts.entry(micros / step * step).or_default() += 1;
            (self.worst, self.total) = (self.worst.max(micros), self.total.saturating_add(micros));
        }
        let sum = processor_ms.map(|more| more.saturating_add(self.processor.unwrap_or(0)));
        self.processor = sum.or(self.processor);
    }

    /// Whether no move was timed, as for a built-in level.
    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// The median move, the worst move, all moves together, and the processor time. More of the last
    /// than of all moves shows threads, or thinking on the opponent's turn.
    pub fn milliseconds(&self) -> [Option<f64>; 4] {
        let mut left = self.counts.values().sum::<u64>().div_ceil(2);
        let median = self.counts.iter().find(|&(_, &count)| {
            left = left.saturating_sub(count);
            left == 0
        });
        let [median, worst, total] = [median.map_or(0, |it| *it.0), self.worst, self.total]
            .map(|micros| (!self.is_empty()).then_some(micros as f64 / 1e3));
        [median, worst, total, self.processor.map(|millis| millis as f64)]
    }

    /// The same figures with their units.
    pub fn cells(&self) -> [String; 4] {
        self.milliseconds().map(|figure| match figure {
            Some(millis) if millis < 1e3 => format!("{millis:.1} ms"),
            Some(millis) => format!("{:.2} s", millis / 1e3),
            None => "-".to_owned(),
        })
    }
}

impl Serialize for Timing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = ["median", "worst", "total", "processor"];
        serializer.collect_map(keys.into_iter().zip(self.milliseconds()))
    }
}

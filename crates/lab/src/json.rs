//! Values, counts and odds as every front end writes them in JSON.

use std::ops::RangeInclusive;

use ponghauki_solver::{Counts, Level, Value};
use serde::Serialize;

use crate::odds::Odds;
use crate::summary::Summary;

/// A [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ValueJson {
    /// `win`, `loss` or `draw`.
    #[cfg_attr(feature = "typescript", ts(type = r#""win" | "draw" | "loss""#))]
    pub value: &'static str,
    /// The plies to the end, unless it is a draw.
    pub plies: Option<u32>,
}

impl From<Value> for ValueJson {
    fn from(value: Value) -> Self {
        Self { value: value.name(), plies: value.plies() }
    }
}

/// [`Counts`].
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CountsJson {
    total: u64,
    win: u64,
    loss: u64,
    draw: u64,
}

impl From<Counts> for CountsJson {
    fn from(counts: Counts) -> Self {
        Self { total: counts.total(), win: counts.win, loss: counts.loss, draw: counts.draw }
    }
}

/// The counts of what play can reach.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReachableJson {
    #[serde(flatten)]
    counts: CountsJson,
    longest_win: Option<u32>,
    /// The positions up to symmetry, if they were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct: Option<u64>,
}

impl From<Counts> for ReachableJson {
    fn from(counts: Counts) -> Self {
        Self { counts: counts.into(), longest_win: counts.longest_win, distinct: None }
    }
}

/// A [`Summary`].
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SummaryJson {
    start: ValueJson,
    endless_start: ValueJson,
    /// What play can reach, if that was counted.
    pub reachable: Option<ReachableJson>,
    positions: Option<CountsJson>,
}

impl From<&Summary> for SummaryJson {
    fn from(summary: &Summary) -> Self {
        Self {
            start: summary.start.into(),
            endless_start: summary.endless_start.into(),
            reachable: summary.reachable.map(Into::into),
            positions: summary.positions.map(Into::into),
        }
    }
}

/// [`Odds`] without the lengths of games.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OddsJson {
    x: &'static str,
    o: &'static str,
    x_wins: f64,
    o_wins: f64,
    draws: f64,
    unfinished: f64,
    mean_plies_decided: Option<f64>,
    exact: bool,
    sample: Option<SampleJson>,
}

/// A [`Sample`](crate::Sample), with each interval as its two ends.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SampleJson {
    games: u64,
    seed: u64,
    x_wins: [f64; 2],
    o_wins: [f64; 2],
    draws: [f64; 2],
}

impl OddsJson {
    /// With the levels of x and o.
    pub fn new(odds: &Odds, [x, o]: [Level; 2]) -> Self {
        let &Odds { x_wins, o_wins, draws, unfinished, mean_plies_decided, .. } = odds;
        let ends = |interval: &RangeInclusive<f64>| [*interval.start(), *interval.end()];
        let sample = odds.sample.as_ref().map(|sample| {
            let [x_wins, o_wins, draws] = [&sample.x_wins, &sample.o_wins, &sample.draws].map(ends);
            SampleJson { games: sample.games, seed: sample.seed, x_wins, o_wins, draws }
        });
        let (x, o, exact) = (x.name(), o.name(), odds.is_exact());
        Self { x, o, x_wins, o_wins, draws, unfinished, mean_plies_decided, exact, sample }
    }
}

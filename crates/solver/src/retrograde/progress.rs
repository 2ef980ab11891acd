//! How far a retrograde analysis has come.
//!
//! Its time goes with the positions that it decides, and how many those will be is known only at
//! the end. So the rest is forecast from how the frontiers grow or die away.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::SolveOptions;

/// Deciding a position takes about as long as seeding this many cells.
const DECISION_COST: f64 = 50.0;
const WHOLE: f64 = 1e6;

pub(super) struct Meter<'a> {
    options: &'a SolveOptions<'a>,
    cells: f64,
    undecided: f64,
    frontiers: Vec<f64>,
    /// The most positions of two plies running.
    peak: f64,
    /// The share that was done when this stage began, and what each unit of its work adds.
    share: f64,
    share_per_unit: f64,
    units: AtomicU64,
}

impl<'a> Meter<'a> {
    /// The first stage is seeding, whose units are cells.
    pub fn new(cells: usize, options: &'a SolveOptions<'a>) -> Self {
        let undecided = cells as f64;
        let share_per_unit = 1.0 / (undecided * (1.0 + DECISION_COST / 2.0));
        let (frontiers, units) = Default::default();
        Self {
            options,
            cells: undecided,
            undecided,
            frontiers,
            peak: 1.0,
            share: 0.0,
            share_per_unit,
            units,
        }
    }

    pub fn advance(&self, units: usize) {
        let units = self.units.fetch_add(units as u64, Relaxed) + units as u64;
        let share = self.share + units as f64 * self.share_per_unit;
        self.options.report((share * WHOLE) as u64, WHOLE as u64);
    }

    /// Begins a stage whose units are the positions of a frontier of this size. It gets its part of
    /// what is left of the bar, which therefore never runs backwards.
    pub fn begin_ply(&mut self, frontier: usize) {
        self.share += std::mem::take(self.units.get_mut()) as f64 * self.share_per_unit;
        self.undecided -= frontier as f64;
        self.peak = self.peak.max(frontier as f64 + self.frontiers.last().unwrap_or(&0.0));
        self.frontiers.push(frontier as f64);
        self.share_per_unit = (1.0 - self.share) / (frontier as f64 + self.forecast()).max(1.0);
    }

    pub fn finish(&self) {
        self.options.report(WHOLE as u64, WHOLE as u64);
    }

    /// The positions that later plies will decide. The figures were fitted to the frontiers of
    /// fourteen boards.
    fn forecast(&self) -> f64 {
        // Wins and losses alternate, and differ much in number, so plies are compared in pairs.
        let [.., a, b, c, d] = self.frontiers[..] else { return self.undecided / 2.0 };
        let decay = ((c + d) / (a + b).max(1.0)).clamp(0.5, 0.7);
        let dying_away = (c + d) * decay / (1.0 - decay);
        let near_the_peak = self.undecided / 2.0 * ((c + d) / self.peak).powi(4);
        let barely_begun = self.undecided - 0.95 * self.cells;
        dying_away.max(near_the_peak).max(barely_begun).min(0.9 * self.undecided)
    }
}

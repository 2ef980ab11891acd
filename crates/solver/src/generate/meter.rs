//! How far a solve has come.
//!
//! Each stage has its share by its cells. Within one, the time goes with the positions that are
//! decided, and how many those will be is known only at the end. So the rest is forecast from how
//! the frontiers grow or die away.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::SolveOptions;

const WHOLE: f64 = 1e6;

pub(super) struct Meter<'a> {
    options: &'a SolveOptions<'a>,
    all_cells: f64,
    /// Those of this stage, and the share at which it ends.
    cells: f64,
    stage_end: f64,
    undecided: f64,
    frontiers: Vec<f64>,
    /// The most positions of two plies running.
    peak: f64,
    /// The share that was done when this step began, and what each unit of its work adds.
    share: f64,
    share_per_unit: f64,
    units: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(all_cells: u128, options: &'a SolveOptions<'a>) -> Self {
        let (cells, stage_end, undecided, frontiers, peak, share, share_per_unit, units) =
            Default::default();
        let all_cells = all_cells as f64;
        Self {
            options,
            all_cells,
            cells,
            stage_end,
            undecided,
            frontiers,
            peak,
            share,
            share_per_unit,
            units,
        }
    }

    /// Begins with seeding, whose units are cells, and which takes this part of the stage's time.
    pub fn begin_stage(&mut self, cells: u128, seeding: f64) {
        (self.cells, self.undecided, self.peak) = (cells as f64, cells as f64, 1.0);
        (self.share, self.stage_end) =
            (self.stage_end, self.stage_end + self.cells / self.all_cells);
        (self.share_per_unit, *self.units.get_mut()) = (seeding / self.all_cells, 0);
        self.frontiers.clear();
    }

    pub fn advance(&self, units: usize) {
        let units = self.units.fetch_add(units as u64, Relaxed) + units as u64;
        let share = self.share + units as f64 * self.share_per_unit;
        self.options.report((share * WHOLE) as u64, WHOLE as u64);
    }

    /// Begins a step whose units are the positions of a frontier of this size. It gets its part of
    /// what is left of the stage, so the share never runs backwards.
    pub fn begin_ply(&mut self, frontier: usize) {
        self.share += std::mem::take(self.units.get_mut()) as f64 * self.share_per_unit;
        self.undecided -= frontier as f64;
        self.peak = self.peak.max(frontier as f64 + self.frontiers.last().unwrap_or(&0.0));
        self.frontiers.push(frontier as f64);
        self.share_per_unit =
            (self.stage_end - self.share) / (frontier as f64 + self.forecast()).max(1.0);
    }

    pub fn end_stage(&self) {
        self.options.report((self.stage_end * WHOLE).round() as u64, WHOLE as u64);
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

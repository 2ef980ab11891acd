//! When the exits of a region's cells count.
//!
//! Of the moves that leave a stage, only a position's best matters. It counts as one more move, and
//! is met when the analysis comes to the level of the position that it leads to.

/// The step that marks no cell, for a gap too long for one.
const SKIP: u16 = u16::MAX;

/// For each level, its latest cell and the steps from one of its cells to the next.
#[derive(Default)]
pub(super) struct Schedule(Vec<(usize, Vec<u16>)>);

impl Schedule {
    /// Cells must be added in ascending order.
    #[inline(always)]
    pub fn add(&mut self, level: usize, offset: usize) {
        if level >= self.0.len() {
            self.0.resize(level + 1, Default::default());
        }
        let (latest, steps) = &mut self.0[level];
        let mut step = offset - std::mem::replace(latest, offset);
        while step >= SKIP.into() {
            steps.push(SKIP);
            step -= usize::from(SKIP);
        }
        steps.push(step as u16);
    }

    pub fn shrink(&mut self) {
        self.0.iter_mut().for_each(|(_, steps)| steps.shrink_to_fit());
    }

    /// The first level after all its exits.
    pub fn end(&self) -> usize {
        self.0.len()
    }

    pub fn count(&self, level: usize) -> usize {
        self.0.get(level).map_or(0, |(_, steps)| steps.len())
    }

    /// Removes the cells of `level`, and returns their offsets.
    pub fn take(&mut self, level: usize) -> Vec<usize> {
        let (mut offset, steps) =
            (0, self.0.get_mut(level).map(std::mem::take).unwrap_or_default().1);
        let next = |step: u16| {
            offset += usize::from(step);
            (step != SKIP).then_some(offset)
        };
        steps.into_iter().filter_map(next).collect()
    }
}

//! Results as the statistics see them: independent units, each a pair of games or a single one.

/// How many units gave each number of half points. A game that repeats another counts for a part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sample {
    pub pairs: [f64; 5],
    pub singles: [f64; 3],
}

impl Sample {
    pub fn merge(&mut self, other: Self) {
        let sums = self.pairs.iter_mut().chain(&mut self.singles);
        sums.zip(other.pairs.into_iter().chain(other.singles)).for_each(|(sum, more)| *sum += more);
    }

    /// The sum over the units of a function of their points and their games.
    pub fn sum(&self, of: impl Fn(f64, f64) -> f64) -> f64 {
        let part = |counts: &[f64], games| -> f64 {
            (0..)
                .zip(counts)
                .map(|(halves, count)| count * of(f64::from(halves) / 2.0, games))
                .sum()
        };
        part(&self.pairs, 2.0) + part(&self.singles, 1.0)
    }

    /// An estimate of the variance of the total points.
    pub fn variance_of_points(&self) -> f64 {
        let units = self.sum(|_, _| 1.0);
        if units <= 1.0 {
            return 0.0;
        }
        let score = self.sum(|points, _| points) / self.sum(|_, games| games);
        self.sum(|points, games| (points - games * score).powi(2)) * units / (units - 1.0)
    }
}

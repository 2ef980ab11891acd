//! Elo differences, their intervals, and the likelihood of superiority.

mod cholesky;
mod edge;
mod fit;
mod sample;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub(crate) use edge::Edge;
pub(crate) use fit::{Fit, MOST_RATED};
pub(crate) use sample::Sample;

/// The normal quantile that leaves 2.5% on each side.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// With fewer pairs of games than this, their measured variance is often far too small.
const FEWEST_MEASURED: f64 = 50.0;

/// How many colour-swapped pairs of games gave a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// The pairs counted.
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs as the opponent sees them.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }
}

/// A logistic Elo difference. Every figure is finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    /// The difference.
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub elo_error: f64,
    /// The ends of that interval.
    pub elo_interval: [f64; 2],
    /// The likelihood that the player is the stronger one, from 0 to 1.
    pub los: f64,
    /// Whether all results were alike. Those have no variance to measure, so the figures then count
    /// one more result, which is as likely to be the best as the worst.
    pub all_alike: bool,
}

impl Rating {
    /// The difference that `all` games give, with the confidence of those that are `counted`.
    pub(crate) fn of_repeated(all: Sample, counted: Sample) -> Self {
        let (elo, mut sure) = (Self::of_sample(all).elo, Self::of_sample(counted));
        if counted.sum(|_, games| games) < 2.0 * FEWEST_MEASURED {
            let (lead, variance) = Edge::new([0, 1], counted).lead();
            sure.elo_interval = [-Z_95, Z_95].map(|z| lead + z * variance.sqrt());
            sure.los = normal_probability(lead / variance.sqrt());
        }
        let [low, high] = [sure.elo_interval[0].min(elo), sure.elo_interval[1].max(elo)];
        Self { elo, elo_error: (high - low) / 2.0, elo_interval: [low, high], ..sure }
    }

    /// Beside pairs, a single game is half of a pair with its score.
    fn of_sample(Sample { mut pairs, singles }: Sample) -> Self {
        if pairs == [0.0; 5] {
            return Self::of_counts(singles);
        }
        pairs.iter_mut().step_by(2).zip(singles).for_each(|(count, games)| *count += games / 2.0);
        Self::of_counts(pairs)
    }

    fn of_counts<const N: usize>(mut weights: [f64; N]) -> Self {
        let all_alike = weights.iter().filter(|&&count| count > 0.0).count() < 2;
        if all_alike {
            weights[0] += 0.5;
            weights[N - 1] += 0.5;
        }
        let total: f64 = weights.iter().sum();
        let (mean, deviation) = moments(weights);
        let error = deviation / total.sqrt();
        // A score of 0 or 1 is an infinite difference, which no number of games can show.
        let edge = 0.125 / (total + 1.0);
        let elo = |score: f64| {
            let score = score.clamp(edge, 1.0 - edge);
            400.0 * (score / (1.0 - score)).log10()
        };
        let [low, high] = [-Z_95, Z_95].map(|z| elo(mean + z * error));
        Self {
            elo: elo(mean),
            elo_error: (high - low) / 2.0,
            elo_interval: [low, high],
            los: normal_probability((mean - 0.5) / error),
            all_alike,
        }
    }
}

/// Wilson's 95% interval of a `share` that was seen in so many independent `trials`.
pub(crate) fn wilson_interval(share: f64, trials: f64) -> [f64; 2] {
    let pull = Z_95 * Z_95 / trials;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    let [low, high] = [-reach, reach].map(|side| (share + pull / 2.0 + side) / (1.0 + pull));
    [low.clamp(0.0, share), high.clamp(share, 1.0)]
}

/// The chance that a standard normal variable is below `z`.
fn normal_probability(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

/// The scores of `N` outcomes, evenly spaced from 0 to 1.
pub(crate) fn scores<const N: usize>() -> [f64; N] {
    std::array::from_fn(|outcome| outcome as f64 / (N - 1) as f64)
}

/// The mean and the standard deviation of the scores under these weights.
pub(crate) fn moments<const N: usize>(weights: [f64; N]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let average = |of: &dyn Fn(f64) -> f64| {
        scores::<N>().iter().zip(weights).map(|(&score, weight)| of(score) * weight).sum::<f64>()
            / total
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)).sqrt())
}

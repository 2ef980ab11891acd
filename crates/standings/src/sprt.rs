//! The sequential probability ratio test, on pairs of games and in normalized Elo.

use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;
use std::str::FromStr;

use ponghauki_rules::excerpt;
use serde::Serialize;

use crate::Pentanomial;
use crate::rating::{moments, scores};

const WIDEST_ELO: f64 = 200.0;
/// What an outcome that has not occurred counts for, so that no hypothesis is impossible.
const UNSEEN: f64 = 1e-3;

/// What a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The first player is stronger by `elo0` at most.
    H0,
    /// The first player is stronger by `elo1` at least.
    H1,
}

/// A test between two differences in normalized Elo. It is written `ELO0,ELO1`, or
/// `ELO0,ELO1,ALPHA,BETA` where the chances of a wrong answer are not 0.05.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

impl Sprt {
    /// The differences of [`Hypothesis::H0`] and [`Hypothesis::H1`].
    pub fn elos(self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The log-likelihood ratios at which it accepts each.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0, where each pair counts as `weight` of one.
    pub(crate) fn llr(self, pairs: Pentanomial, weight: f64) -> f64 {
        if pairs.pairs() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64 * weight).max(UNSEEN));
        let [p0, p1] = self.elos().map(|elo| likeliest(counts, elo * SQRT_2 * LN_10 / 800.0));
        (0..5).map(|outcome| counts[outcome] * (p1[outcome] / p0[outcome]).ln()).sum()
    }

    /// The hypothesis that this log-likelihood ratio is enough to accept.
    pub fn verdict(self, llr: f64) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The distribution that makes `counts` likeliest among those whose mean score lies `t` standard
/// deviations above a half. Each round takes that condition as linear around the last answer.
fn likeliest(counts: [f64; 5], t: f64) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    let (seen, mut chances) = (counts.map(|count| count / total), [0.2; 5]);
    for _ in 0..100 {
        let (mean, deviation) = moments(chances);
        let slopes = scores().map(|score| {
            score - 0.5 - t * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
        });
        let Some(multiplier) = lagrange_multiplier(seen, slopes) else { break };
        let next: [f64; 5] = std::array::from_fn(|at| seen[at] / (1.0 + multiplier * slopes[at]));
        let change: f64 = next.iter().zip(chances).map(|(new, old)| (new - old).abs()).sum();
        chances = next;
        if change * total < 1e-5 {
            break;
        }
    }
    chances
}

/// The `m` for which the slopes average zero under the weights `seen / (1 + m * slope)`.
fn lagrange_multiplier(seen: [f64; 5], slopes: [f64; 5]) -> Option<f64> {
    let mut low = -1.0 / slopes.into_iter().filter(|&slope| slope > 0.0).reduce(f64::max)?;
    let mut high = -1.0 / slopes.into_iter().filter(|&slope| slope < 0.0).reduce(f64::min)?;
    for _ in 0..56 {
        let middle = f64::midpoint(low, high);
        let terms = seen.iter().zip(slopes).map(|(p, slope)| p * slope / (1.0 + middle * slope));
        *(if terms.sum::<f64>() > 0.0 { &mut low } else { &mut high }) = middle;
    }
    Some(f64::midpoint(low, high))
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|it| it.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => (elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => (elo0, elo1, alpha, beta),
            _ => {
                let form = "write ELO0,ELO1 such as 0,10, or ELO0,ELO1,ALPHA,BETA";
                return Err(format!("{} is no test; {form}", excerpt(text)));
            }
        };
        if !(-WIDEST_ELO <= elo0 && elo0 < elo1 && elo1 <= WIDEST_ELO) {
            return Err(format!(
                "ELO0 must be less than ELO1, and both from -{WIDEST_ELO} to {WIDEST_ELO}"
            ));
        }
        if ![alpha, beta].iter().all(|chance| (1e-9..0.5).contains(chance)) {
            return Err("ALPHA and BETA must be above 0 and below 0.5".to_owned());
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{},{}", self.elo0, self.elo1, self.alpha, self.beta)
    }
}

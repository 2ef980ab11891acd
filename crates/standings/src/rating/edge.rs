//! The likelihood of the games between two players, whose strengths are in logits.

use std::f64::consts::LN_10;

use super::Sample;

pub(super) const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// A variance that is measured on few games is drawn towards the model's, which weighs this much
/// for each player: as much as six games between equals.
const PRIOR_INFORMATION: f64 = 1.5;

/// The games between two players, as the first of them sees them.
pub(crate) struct Edge {
    pub(super) players: [usize; 2],
    pub(super) games: f64,
    pub(super) points: f64,
    pub(super) units: f64,
    /// Sums over the units of points², points × games and games².
    moments: [f64; 3],
    /// Whether it joins two sets of players of which one never scored against the other.
    pub(super) is_one_sided: bool,
}

impl Edge {
    pub fn new(players: [usize; 2], sample: Sample) -> Self {
        Self {
            players,
            games: sample.sum(|_, games| games),
            points: sample.sum(|points, _| points),
            units: sample.sum(|_, _| 1.0),
            moments: [2, 1, 0].map(|power| {
                sample.sum(|points, games| points.powi(power) * games.powi(2 - power))
            }),
            is_one_sided: false,
        }
    }

    /// The first player's lead and its variance, as a fit of these games alone gives them.
    pub fn lead(mut self) -> (f64, f64) {
        if self.points <= 0.0 || self.points >= self.games {
            self.add_draw(1.0);
        }
        let lead = (self.points / (self.games - self.points)).ln();
        let (strengths, leverage) = ([lead, 0.0], 1.0 / self.units);
        let (_, information) = self.expectation(&strengths);
        let variance = self.variance(&strengths, leverage, 1.0);
        (lead * ELO_PER_LOGIT, variance * (ELO_PER_LOGIT / information).powi(2))
    }

    /// Where one player took every point the likelihood has no maximum, but with this it has.
    pub(super) fn add_draw(&mut self, share: f64) {
        (self.games, self.points) = (self.games + share, self.points + share / 2.0);
        self.is_one_sided = true;
    }

    /// The variance of its points. The fit has leant towards each unit, which makes its residual too
    /// small by the share `leverage`.
    pub(super) fn variance(&self, strengths: &[f64], leverage: f64, share: f64) -> f64 {
        let ((score, information), [pp, pg, gg]) = (self.expectation(strengths), self.moments);
        let squares = (pp - 2.0 * score * pg + score * score * gg).max(0.0);
        let prior = PRIOR_INFORMATION * share;
        information * (squares + prior) / (information * (1.0 - leverage.min(1.0)) + prior)
    }

    pub(super) fn difference(&self, of: &[f64]) -> f64 {
        of[self.players[0]] - of[self.players[1]]
    }

    /// The first player's expected score, and the Fisher information of all the games.
    pub(super) fn expectation(&self, strengths: &[f64]) -> (f64, f64) {
        let score = 1.0 / (1.0 + (-self.difference(strengths)).exp());
        (score, self.games * score * (1.0 - score))
    }

    pub(super) fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let lead = self.difference(strengths);
        self.points * lead - self.games * (lead.max(0.0) + (-lead.abs()).exp().ln_1p())
    }
}

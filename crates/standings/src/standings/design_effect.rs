//! How much less a player's games tell than as many independent ones would.

use rustc_hash::FxHashMap;

use super::Standings;

/// With one opening the effect cannot be measured. This correlation between the pairings in which a
/// player repeats itself stands in, and gives the simulated intervals their coverage.
const ASSUMED_CORRELATION: f64 = 0.25;

/// A player's games and half points from each opening.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ByOpening(FxHashMap<u64, [u64; 2]>);

impl ByOpening {
    pub fn add(&mut self, opening: u64, half_points: u8) {
        let [games, halves] = self.0.entry(opening).or_default();
        (*games, *halves) = (*games + 1, *halves + u64::from(half_points));
    }
}

impl Standings {
    /// How many times larger the variance of a player's rating is than the fit measures; 1 at least.
    pub(super) fn design_effect(&self, player: usize) -> f64 {
        self.opening_effect(player) * self.swiss_effect(player)
    }

    /// Swiss pairing sets the lucky against the lucky, so the fit takes luck for strength, and more
    /// with each round until most have met. This bounds what simulations of equal players show.
    pub(super) fn swiss_effect(&self, player: usize) -> f64 {
        let met = self.opponents[player].len() as f64;
        let unmet_share = (1.0 - met / (self.players.len() as f64 - 1.0)).max(0.0);
        if self.has_swiss_games { (1.0 + met * unmet_share / 2.0).min(7.0) } else { 1.0 }
    }

    /// Every pairing gets the same openings, so a player that is weak in one of them is weak in it
    /// against everybody. This compares the variance from opening to opening with that of
    /// independent pairings.
    fn opening_effect(&self, player: usize) -> f64 {
        let standing = &self.players[player];
        let openings = standing.by_opening.0.len() as f64;
        if openings < 2.0 || self.opponents[player].len() < 2 {
            let repeating = self.meetings_of(player).filter(|it| it.repeats.are_notable());
            return 1.0 + ASSUMED_CORRELATION * repeating.skip(1).count() as f64;
        }
        let (mut independent, mut setups) = (0.0, 0.0);
        for meeting in self.meetings_of(player) {
            independent += meeting.outcomes.sample(1.0).variance_of_points();
            setups += meeting.repeats.setups as f64;
        }
        let residual = |&[games, halves]: &[u64; 2]| {
            halves as f64 / 2.0 - games as f64 * standing.tally.score()
        };
        let squares: f64 = standing.by_opening.0.values().map(|it| residual(it).powi(2)).sum();
        let games_of_a_setup = standing.tally.games() as f64 / setups;
        // A variance from few openings is itself unsure. This is close to Student's correction.
        let measured = squares / games_of_a_setup * (openings + 2.0) / (openings - 1.0);
        // The quarter, one game's worth, keeps results that hardly vary from giving a wild ratio.
        ((measured + 0.25) / (independent + 0.25)).max(1.0)
    }
}

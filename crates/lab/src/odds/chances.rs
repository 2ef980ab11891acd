//! What the odds say.

use std::ops::RangeInclusive;

use ponghauki_rules::Side;

/// A chance below this is lost in rounding.
pub(super) const NEGLIGIBLE: f64 = 1e-17;

/// The chance that a game ends in each way after exactly some number of plies.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// The plies played from the start.
    pub plies: u64,
    /// The chance that x wins then.
    pub x_wins: f64,
    /// The chance that o wins then.
    pub o_wins: f64,
    /// The chance of a draw then.
    pub draws: f64,
}

impl Ending {
    pub(super) fn on_ply(plies: u64) -> Self {
        Self { plies, ..Self::default() }
    }

    pub(super) fn add(&mut self, winner: Option<Side>, chance: f64) {
        *match winner {
            Some(Side::X) => &mut self.x_wins,
            Some(Side::O) => &mut self.o_wins,
            None => &mut self.draws,
        } += chance;
    }

    /// The chance that a game ends then, in whatever way.
    pub fn chance(&self) -> f64 {
        self.x_wins + self.o_wins + self.draws
    }
}

/// What happens when two levels play from the start.
///
/// ```
/// use ponghauki_lab::{Odds, OddsOptions};
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{Level, Table};
///
/// let classic = Variant::classic();
/// let table = Table::solve(&classic)?;
/// let levels = [Level::Perfect, Level::Random];
/// let odds = Odds::new(&classic, Some(&table), levels, &OddsOptions::default())?;
/// assert!(odds.is_exact() && odds.x_wins > 0.47 && odds.o_wins == 0.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that x wins.
    pub x_wins: f64,
    /// The chance that o wins.
    pub o_wins: f64,
    /// The chance that neither does, which includes `unfinished`.
    pub draws: f64,
    /// The chance that play never ends; in a sample, the share of games that were broken off.
    pub unfinished: f64,
    /// The mean length of the games that somebody wins, if there are any.
    pub mean_plies_decided: Option<f64>,
    /// The lengths that games can have, shortest first. With no draw rule, the list leaves out the
    /// longest games, whose chance is a millionth unless the work allowed ran out first.
    pub endings: Vec<Ending>,
    /// The games that the figures come from, unless they are exact.
    pub sample: Option<Sample>,
}

/// The games behind sampled odds, and the 95% Wilson interval of each chance. A game that was
/// broken off widens the intervals, since it could have ended in any way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The games played.
    pub games: u64,
    /// Their seed.
    pub seed: u64,
    /// The interval of [`Odds::x_wins`].
    pub x_wins: RangeInclusive<f64>,
    /// The interval of [`Odds::o_wins`].
    pub o_wins: RangeInclusive<f64>,
    /// The interval of [`Odds::draws`].
    pub draws: RangeInclusive<f64>,
}

impl Odds {
    /// Whether the figures are computed, and so right up to rounding, or come from a sample.
    pub fn is_exact(&self) -> bool {
        self.sample.is_none()
    }

    pub(super) fn from_endings(mut endings: Vec<Ending>, unfinished: f64) -> Self {
        endings.retain(|ending| ending.chance() > 0.0);
        let sum = |part: fn(&Ending) -> f64| endings.iter().map(part).fold(0.0, |a, b| a + b);
        let wins = [sum(|it| it.x_wins), sum(|it| it.o_wins)];
        let plies = sum(|it| it.plies as f64 * (it.x_wins + it.o_wins));
        let totals = Self::from_totals(wins, sum(|it| it.draws), unfinished, plies);
        Self { endings, ..totals }
    }

    /// `plies` is the sum over the decided games of their chance times their length.
    pub(super) fn from_totals(wins: [f64; 2], drawn: f64, unfinished: f64, plies: f64) -> Self {
        // Rounding must not leave a certain result just short of 1, or just past it.
        let (decided, all) = (wins[0] + wins[1], wins[0] + wins[1] + drawn + unfinished);
        Self {
            x_wins: wins[0] / all,
            o_wins: wins[1] / all,
            draws: (drawn + unfinished) / all,
            unfinished: unfinished / all,
            mean_plies_decided: (decided > 0.0).then(|| plies / decided),
            endings: Vec::new(),
            sample: None,
        }
    }
}

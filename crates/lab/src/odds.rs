//! The chance of each result between two levels, and how long their games last.
//!
//! | Rules | Method |
//! |---|---|
//! | A draw rule | `unroll` follows the chances from ply to ply until every game is over |
//! | No draw rule | `chain` solves the Markov chain over the positions |
//! | Either, where that is too much work | `sample` plays games |

mod chain;
mod elimination;
mod players;
mod sample;
mod unroll;

use ponghauki_rules::{Side, Variant};
use ponghauki_solver::{Level, SolveError, SolveOptions, Stopped, Table, TableError};

use players::Players;
pub use sample::Sample;

/// A chance below this is lost in rounding.
const NEGLIGIBLE: f64 = 1e-17;

/// How much work odds may take.
#[derive(Clone, Copy, Debug)]
pub struct OddsOptions<'a> {
    pub(crate) work: u64,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) limits: SolveOptions<'a>,
}

impl Default for OddsOptions<'_> {
    fn default() -> Self {
        let (work, games) = (Self::DEFAULT_WORK, Self::DEFAULT_GAMES);
        Self { work, games, seed: 0, limits: SolveOptions::default() }
    }
}

impl<'a> OddsOptions<'a> {
    /// The work allowed unless that is set: a few seconds.
    pub const DEFAULT_WORK: u64 = 30_000_000;

    /// The games of a sample unless that is set.
    pub const DEFAULT_GAMES: u64 = 100_000;

    /// Allows this many steps for an exact answer, and then as many for a sample. A step is about
    /// the work of playing one move or searching one position.
    #[must_use]
    pub fn work(self, steps: u64) -> Self {
        Self { work: steps, ..self }
    }

    /// Where no exact answer is within reach, plays this many games if the work allows it. With 0,
    /// the answer is exact or refused.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The seed of a sample; 0 unless it is set.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps to the memory and the [`Budget`](ponghauki_solver::Budget) of `limits`, and reports
    /// progress to it.
    #[must_use]
    pub fn within(self, limits: SolveOptions<'a>) -> Self {
        Self { limits, ..self }
    }
}

/// Why there are no odds.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OddsError {
    /// Neither an exact answer nor a useful sample fits in the work allowed.
    #[error("these odds take more than the {0} steps of work allowed")]
    TooMuchWork(u64),
    /// The table has failed, or is of other rules.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The budget of [`OddsOptions::within`] has ended the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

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
    fn on_ply(plies: u64) -> Self {
        Self { plies, ..Self::default() }
    }

    fn add(&mut self, winner: Option<Side>, chance: f64) {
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

impl Odds {
    /// The odds with `levels[0]` as x. Without a table, the table levels search, as in play.
    ///
    /// # Errors
    /// If the work allowed is too little even for a sample, the budget stops it, or the table fails
    /// or is of other rules.
    pub fn new(
        variant: &Variant,
        table: Option<&Table>,
        levels: [Level; 2],
        options: &OddsOptions,
    ) -> Result<Self, OddsError> {
        table.map(|table| table.check_rules(variant)).transpose()?;
        let attempt = |method: fn(&Variant, &mut Players) -> Result<Self, SolveError>| {
            method(variant, &mut Players::new(table, levels, options)).or_else(|why| {
                options.limits.current_budget().check()?;
                Err(match why {
                    SolveError::Table(why) => why.into(),
                    _ => OddsError::TooMuchWork(options.work),
                })
            })
        };
        let can_go_on_for_ever = variant.max_plies().or(variant.repetitions()).is_none();
        match attempt(if can_go_on_for_ever { chain::solve } else { unroll::solve }) {
            Err(OddsError::TooMuchWork(_)) if options.games > 0 => attempt(sample::play),
            odds => odds,
        }
    }

    /// Whether the figures are computed, and so right up to rounding, or come from a sample.
    pub fn is_exact(&self) -> bool {
        self.sample.is_none()
    }

    fn from_endings(mut endings: Vec<Ending>, unfinished: f64) -> Self {
        endings.retain(|ending| ending.chance() > 0.0);
        let sum = |part: fn(&Ending) -> f64| endings.iter().map(part).fold(0.0, |a, b| a + b);
        let wins = [sum(|it| it.x_wins), sum(|it| it.o_wins)];
        let plies = sum(|it| it.plies as f64 * (it.x_wins + it.o_wins));
        let drawn = sum(|it| it.draws);
        Self::from_totals(wins, drawn, unfinished, plies, endings)
    }

    /// `plies` is the sum over the decided games of their chance times their length.
    fn from_totals(
        wins: [f64; 2],
        drawn: f64,
        unfinished: f64,
        plies: f64,
        endings: Vec<Ending>,
    ) -> Self {
        // Rounding must not leave a certain result just short of 1, or just past it.
        let (decided, all) = (wins[0] + wins[1], wins[0] + wins[1] + drawn + unfinished);
        Self {
            x_wins: wins[0] / all,
            o_wins: wins[1] / all,
            draws: (drawn + unfinished) / all,
            unfinished: unfinished / all,
            mean_plies_decided: (decided > 0.0).then(|| plies / decided),
            endings,
            sample: None,
        }
    }
}

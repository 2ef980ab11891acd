//! The chance of each result between two levels, and how long their games last.
//!
//! | Rules | Method |
//! |---|---|
//! | A draw rule | `unroll` follows the chances from ply to ply until every game is over |
//! | No draw rule | `chain` solves the Markov chain over the positions |
//! | Either, where that is too much work | `sample` plays games |

mod chain;
mod chances;
mod elimination;
mod options;
mod players;
mod sample;
mod unroll;

use ponghauki_rules::Variant;
use ponghauki_solver::{Level, SolveError, Stopped, Table, TableError};

pub use chances::{Ending, Odds, Sample};
pub use options::OddsOptions;
use players::Players;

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
    /// The budget of [`OddsOptions::limits`] has ended the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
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
}

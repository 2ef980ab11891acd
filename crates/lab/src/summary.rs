//! The main figures of a solved game.

use ponghauki_rules::Game;
use ponghauki_solver::{Counts, Judge, SolveError, SolveOptions, Table, Value};

use crate::reached::table_size;

/// The start of the real game, and counts of endless play.
///
/// ```
/// use ponghauki_lab::Summary;
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{SolveOptions, Table, Value};
///
/// let hunt = Variant::built_in("hare-and-hounds").unwrap().with_max_plies(10);
/// let summary = Summary::new(&Table::solve(&hunt)?, &SolveOptions::default())?;
/// assert_eq!((summary.start, summary.endless_start), (Value::Draw, Value::Win(23)));
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The value of the start, under the draw rules.
    pub start: Value,
    /// The value of the start without them.
    pub endless_start: Value,
    /// The legal first moves.
    pub openings: u64,
    /// Those of them that lose under the draw rules, unless repetition leaves that unproven.
    pub losing_openings: Option<u64>,
    /// The values of all positions with every stone on the board, unless only what play reaches
    /// was solved.
    pub positions: Option<Counts>,
    /// The values of the positions that play can reach, if they were counted.
    pub reachable: Option<Counts>,
}

impl Summary {
    /// The most positions of a table for which [`Summary::new`] counts what play can reach.
    const MOST_WALKED: u128 = 10_000_000;

    /// The figures of the table's variant; `reachable` only for up to 10 million positions.
    ///
    /// # Errors
    /// If the budget stops, or the table fails.
    pub fn new(table: &Table, options: &SolveOptions) -> Result<Self, SolveError> {
        let is_small = table_size(table) <= Self::MOST_WALKED;
        let reachable =
            is_small.then(|| if_it_fits(table.reachable_counts(options))).transpose()?;
        Ok(Self { reachable: reachable.and_then(Result::ok), ..Self::of_start(table, options)? })
    }

    /// As [`Summary::new`], with `reachable` for a table of any size.
    ///
    /// # Errors
    /// Also if the work exceeds the memory allowed.
    pub fn whole(table: &Table, options: &SolveOptions) -> Result<Self, SolveError> {
        let reachable = Some(table.reachable_counts(options)?);
        Ok(Self { reachable, ..Self::of_start(table, options)? })
    }

    pub(crate) fn of_start(table: &Table, options: &SolveOptions) -> Result<Self, SolveError> {
        let (game, mut moves) = (Game::new(table.variant()), Vec::new());
        let mut judge = Judge::new(table);
        judge.set_budget(options.current_budget());
        let is_proven = judge.moves(&game, &mut moves)?;
        let losing = moves.iter().filter(|(_, value)| value.sign() < 0).count() as u64;
        // Only the start has stood, and best play does not come back to it, so its value is proven.
        let start = judge.value(&game)?.0;
        options.current_budget().check()?;
        Ok(Self {
            start,
            endless_start: table.value(game.position())?,
            openings: moves.len() as u64,
            losing_openings: is_proven.then_some(losing),
            positions: table.has_all_arrangements().then(|| table.counts()),
            reachable: None,
        })
    }
}

/// The inner error is that of work which is refused for its size, and can be done without.
pub(crate) fn if_it_fits<T>(
    work: Result<T, SolveError>,
) -> Result<Result<T, SolveError>, SolveError> {
    match work {
        Err(why @ (SolveError::Stopped(_) | SolveError::Table(_))) => Err(why),
        work => Ok(work),
    }
}

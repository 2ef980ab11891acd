//! The value of every position, computed before play.

mod file;
mod fingerprint;

use std::fmt;
use std::sync::Arc;

use ponghauki_rules::{Move, Position, Variant};

use crate::contents::Contents;
use crate::{Counts, SolveError, SolveOptions, TableError, Value, distinct, reachable, retrograde};
use fingerprint::fingerprint;

/// The value and distance of every position of a variant. Cloning is cheap.
///
/// A look-up can fail only for a position of other rules, or in a table file that is damaged.
#[doc(alias = "tablebase")]
#[derive(Clone)]
pub struct Table {
    variant: Variant,
    contents: Arc<Contents>,
}

impl Table {
    /// Solves `variant` with the default options.
    ///
    /// # Errors
    /// As [`Table::solve_with`].
    pub fn solve(variant: &Variant) -> Result<Self, SolveError> {
        Self::solve_with(variant, &SolveOptions::default())
    }

    /// Solves `variant` by retrograde analysis.
    ///
    /// # Errors
    /// At once if it could exceed the memory budget; later if the options' budget stops it, or a
    /// win takes some 65,000 plies.
    pub fn solve_with(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let contents = Arc::new(retrograde::solve(variant, options)?);
        Ok(Self { variant: variant.clone(), contents })
    }

    /// About the most bytes that solving `variant` takes while its wins stay short enough for
    /// one-byte cells. The answer comes at once for any board.
    pub fn memory_needed(variant: &Variant) -> u128 {
        retrograde::memory_needed(variant)
    }

    /// The rules that it was solved or opened for.
    #[inline]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Checks that its values hold for `variant`, whose start, banned first moves, draw rules and
    /// names may differ.
    ///
    /// # Errors
    /// If they do not.
    pub fn check_rules(&self, variant: &Variant) -> Result<(), TableError> {
        fingerprint::covers(&self.variant, variant).then_some(()).ok_or(TableError::OtherRules)
    }

    /// The table of `variant`, if a solve would give these very contents.
    pub(crate) fn with_variant(&self, variant: &Variant) -> Option<Self> {
        (fingerprint(variant) == fingerprint(&self.variant))
            .then(|| Self { variant: variant.clone(), contents: self.contents.clone() })
    }

    /// The values of all arrangements with every stone on the board and either side to move.
    pub fn counts(&self) -> Counts {
        self.contents.counts
    }

    /// As [`Table::counts`], but positions that differ only by a symmetry of the rules, which may
    /// swap the colours, count as one.
    ///
    /// ```
    /// use ponghauki_rules::Variant;
    /// use ponghauki_solver::{SolveOptions, Table};
    ///
    /// let table = Table::solve(&Variant::classic())?;
    /// assert_eq!(table.distinct_counts(&SolveOptions::default())?.total(), 16);
    /// # Ok::<(), ponghauki_solver::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// If the board has over 100,000 symmetries, the work is stopped, or a look-up fails.
    pub fn distinct_counts(&self, options: &SolveOptions) -> Result<Counts, SolveError> {
        distinct::count(&self.variant, &self.contents, options)
    }

    /// The values of all positions that endless play can reach from the start.
    ///
    /// # Errors
    /// If the work, about three bits a position, exceeds the memory budget or is stopped, or a look-up fails.
    pub fn reachable_counts(&self, options: &SolveOptions) -> Result<Counts, SolveError> {
        reachable::count(&self.variant, &self.contents, options)
    }

    /// The value of `position` in endless play, with the banned first moves respected.
    ///
    /// # Errors
    /// See [`Table`].
    #[inline]
    pub fn value(&self, position: Position) -> Result<Value, TableError> {
        if position != self.variant.start() || self.variant.banned_first_moves().is_empty() {
            return self.entry(position);
        }
        if let Some(outcome) = self.variant.decision(position) {
            return Ok(Value::of_outcome(outcome, position.turn()));
        }
        Ok(self.move_values(position)?.first().map_or(Value::Draw, |&(_, value)| value))
    }

    /// The legal moves with their values in endless play, the best first. Each value is as its
    /// player sees it, the move itself counted.
    ///
    /// # Errors
    /// See [`Table`].
    pub fn move_values(&self, position: Position) -> Result<Vec<(Move, Value)>, TableError> {
        let valued = |next| Ok((next, self.entry(position.after(next))?.of_move()));
        let mut moves = self.variant.moves(position).map(valued).collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|&(next, value)| (std::cmp::Reverse(value), next));
        Ok(moves)
    }

    /// The stored value of `position`, which knows nothing of banned first moves.
    ///
    /// # Errors
    /// See [`Table`].
    #[inline]
    #[doc(alias = "probe")]
    pub fn entry(&self, position: Position) -> Result<Value, TableError> {
        self.contents.entry(&self.variant, position)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("variant", &self.variant.name()).field("counts", &self.counts());
        table.finish_non_exhaustive()
    }
}
